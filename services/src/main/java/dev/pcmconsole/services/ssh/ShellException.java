package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.io.IOException;

/** A command gave no exit status, or a log-in failed. It is an {@link IOException} so that it passes through a parser. */
public final class ShellException extends IOException {
    private static final long serialVersionUID = 1;

    private final SourceState state;
    private final transient Message reason;
    private final boolean sent;

    private ShellException(SourceState state, Message reason, boolean sent) {
        // The arguments may quote a server, so only the key may reach a stack trace.
        super(reason.key());
        this.state = state;
        this.reason = reason;
        this.sent = sent;
    }

    static ShellException notSent(SourceState state, Message reason) {
        return new ShellException(state, reason, false);
    }

    static ShellException unanswered(SourceState state, Message reason) {
        return new ShellException(state, reason, true);
    }

    public SourceState state() {
        return state;
    }

    public Message reason() {
        return reason;
    }

    /** Whether the command may have run, wholly or in part. If not, it certainly did not. */
    public boolean sent() {
        return sent;
    }
}
