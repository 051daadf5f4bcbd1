package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;

/** A mistake in the configuration, with its place. */
public final class ConfigException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;

    ConfigException(Message reason) {
        super(reason.key());
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
