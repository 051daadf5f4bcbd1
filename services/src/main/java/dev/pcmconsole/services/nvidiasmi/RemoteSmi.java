package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Command;
import dev.pcmconsole.services.ssh.Result;
import dev.pcmconsole.services.ssh.Shell;
import dev.pcmconsole.services.ssh.ShellException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs nvidia-smi on another machine. */
final class RemoteSmi implements SmiRunner {
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;

    private final Shell shell;
    private final List<String> command;
    private final Duration timeout;
    private boolean unanswered;

    RemoteSmi(Shell shell, List<String> command, Duration timeout) {
        this.shell = shell;
        this.command = command;
        this.timeout = timeout;
    }

    @Override
    public Output run(List<String> arguments) throws SourceException {
        try {
            if (unanswered && waitsInDriver()) {
                throw SourceException.unreachable(Message.of("smi.hung", timeout));
            }
            unanswered = false;
            Result result =
                    execute(Stream.concat(command.stream(), arguments.stream()).toList());
            if (result.exitCode() == NOT_FOUND || result.exitCode() == NOT_EXECUTABLE) {
                throw SourceException.unreachable(Message.of("smi.notStarted", command.get(0)));
            }
            return new Output(
                    result.exitCode(),
                    result.output().size() == 0
                            ? result.errors()
                            : result.output().utf8());
        } catch (ShellException e) {
            unanswered |= e.sent();
            throw SourceException.of(e);
        }
    }

    @Override
    public String ps(List<String> words) throws SourceException {
        try {
            return execute(words).output().utf8();
        } catch (ShellException e) {
            throw SourceException.of(e);
        }
    }

    /** A process that waits in the driver cannot be killed, and one more at every refresh would pile up. */
    private boolean waitsInDriver() throws ShellException {
        return execute(List.of("ps", "-C", "nvidia-smi", "-o", "stat="))
                .output()
                .utf8()
                .contains("D");
    }

    private Result execute(List<String> words) throws ShellException {
        return shell.run(Command.of(words).withTimeout(timeout));
    }
}
