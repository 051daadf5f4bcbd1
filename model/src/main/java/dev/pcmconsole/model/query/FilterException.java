package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Message;

/** A filter that cannot be understood. */
public final class FilterException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;

    FilterException(Message reason) {
        super(reason.toString());
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
