package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import java.util.Optional;

/** Counts the malformed and repeated records of one list, so that the rest can be shown and the loss reported once. */
public final class Skipped {
    private final String list;
    private int count;
    private String firstCause = "";
    private int repeats;
    private String firstRepeat = "";

    /** The list is named as the server names it, such as {@code jobs}. */
    public Skipped(String list) {
        this.list = list;
    }

    public void add(String cause) {
        if (count++ == 0) {
            firstCause = cause;
        }
    }

    /** For a record that is left out because an earlier one of the list has the same id or name. */
    public void repeated(String id) {
        if (repeats++ == 0) {
            firstRepeat = id;
        }
    }

    public Optional<Message> problem() {
        Message malformed = Message.of("source.skipped", count, list, firstCause);
        Message repeated = Message.of("source.repeated", repeats, list, firstRepeat);
        if (repeats == 0) {
            return count == 0 ? Optional.empty() : Optional.of(malformed);
        }
        return Optional.of(count == 0 ? repeated : Message.of("source.skippedAndRepeated", malformed, repeated));
    }
}
