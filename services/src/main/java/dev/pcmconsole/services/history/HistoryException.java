package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import org.jspecify.annotations.Nullable;

/** The history could not be read or written. */
public final class HistoryException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;

    private final boolean unrecorded;

    HistoryException(Message reason, @Nullable Throwable cause) {
        this(reason, cause, false);
    }

    static HistoryException unrecorded(Message reason) {
        return new HistoryException(reason, null, true);
    }

    /** Whether the history is in order, and only lacks the time that was asked for. */
    public boolean isUnrecorded() {
        return unrecorded;
    }

    private HistoryException(Message reason, @Nullable Throwable cause, boolean unrecorded) {
        super(reason.key(), cause);
        this.unrecorded = unrecorded;
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
