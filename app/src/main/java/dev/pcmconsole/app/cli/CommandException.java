package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;

/** Ends a command with one plain message. */
final class CommandException extends Exception {
    private static final long serialVersionUID = 1;

    private final int status;
    private final transient Message reason;

    private CommandException(int status, Message reason) {
        super(reason.key());
        this.status = status;
        this.reason = reason;
    }

    static CommandException unrecorded(Message reason) {
        return new CommandException(ExitStatus.SOURCE_NOT_OK, reason);
    }

    static CommandException usage(Message reason) {
        return new CommandException(ExitStatus.USAGE, reason);
    }

    static CommandException failure(Message reason) {
        return new CommandException(ExitStatus.FAILED, reason);
    }

    int status() {
        return status;
    }

    Message reason() {
        return reason;
    }
}
