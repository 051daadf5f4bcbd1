package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.ssh.ShellException;

/** A failure that an operator can read: what state it puts the source in, and why. */
public class SourceException extends Exception {
    private static final long serialVersionUID = 1;

    private final SourceState state;
    private final transient Message reason;

    public SourceException(SourceState state, Message reason) {
        // The arguments may quote a server, so only the key may reach a stack trace.
        super(reason.key());
        this.state = state;
        this.reason = reason;
    }

    public static SourceException unreachable(Message reason) {
        return new SourceException(SourceState.UNREACHABLE, reason);
    }

    public static SourceException unauthorized(Message reason) {
        return new SourceException(SourceState.UNAUTHORIZED, reason);
    }

    public static SourceException error(Message reason) {
        return new SourceException(SourceState.ERROR, reason);
    }

    /** For a command that changes nothing. */
    public static SourceException of(ShellException failure) {
        return new SourceException(failure.state(), failure.reason());
    }

    public SourceState state() {
        return state;
    }

    public Message reason() {
        return reason;
    }
}
