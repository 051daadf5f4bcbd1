package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;

/**
 * One step of checking a connection.
 *
 * @param advice what to do if it fails
 */
public record Probe(Message title, Message advice, Check check) {
    /** Runs the step, and says what it found. */
    public interface Check {
        Message run() throws SourceException;
    }
}
