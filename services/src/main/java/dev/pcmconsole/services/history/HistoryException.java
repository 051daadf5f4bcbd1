package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import org.jspecify.annotations.Nullable;

/** The history could not be read or written. */
public final class HistoryException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;

    HistoryException(Message reason, @Nullable Throwable cause) {
        super(reason.key(), cause);
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
