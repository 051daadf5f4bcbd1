package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import java.util.Optional;

/** Counts the malformed records of one list, so that the rest can be shown and the loss reported once. */
public final class Skipped {
    private final String list;
    private int count;
    private String firstCause = "";

    /** The list is named as the server names it, such as {@code jobs}. */
    public Skipped(String list) {
        this.list = list;
    }

    public void add(String cause) {
        if (count++ == 0) {
            firstCause = cause;
        }
    }

    public Optional<Message> problem() {
        return count == 0 ? Optional.empty() : Optional.of(Message.of("source.skipped", count, list, firstCause));
    }
}
