package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import org.jspecify.annotations.Nullable;

/** The database could not be read or written. */
public final class StoreException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;

    StoreException(Message reason, @Nullable Throwable cause) {
        super(reason.key(), cause);
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
