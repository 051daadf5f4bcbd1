/** The writes that an operator can ask for, as plain records, with their targets and results. */
package dev.pcmconsole.model.action;
