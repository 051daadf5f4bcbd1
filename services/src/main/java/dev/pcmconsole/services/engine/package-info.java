/** Polls each source at its own rate, masks its report, and publishes the merge of all reports as one fleet. */
package dev.pcmconsole.services.engine;
