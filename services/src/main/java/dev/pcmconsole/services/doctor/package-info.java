/**
 * Checks a connection step by step, from its name to a whole round of reading, and gives advice on the step that fails.
 */
package dev.pcmconsole.services.doctor;
