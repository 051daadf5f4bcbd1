package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;

/**
 * One step of checking a connection.
 *
 * @param advice what to do if it fails
 * @param name what a report calls it, which must hold nothing of the site's
 */
public record Probe(Message title, Message advice, Check check, String name) {
    public Probe(Message title, Message advice, Check check) {
        this(title, advice, check, title.key());
    }

    /** Runs the step, and says what it found. */
    public interface Check {
        Message run() throws SourceException;
    }
}
