package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A shell on one machine. It logs in at the first command, keeps that log-in for all later ones, and logs in again when it
 * is lost. Any thread may call it, and commands take turns. All its methods block.
 */
public final class Shell {
    private final Channel channel;
    private final Semaphore turn = new Semaphore(1, true);

    Shell(Channel channel) {
        this.channel = channel;
    }

    /** The alias, or {@code localhost}. */
    public String host() {
        return channel.host();
    }

    /** Runs a command that changes nothing, and collects at most 16 MiB of its output. */
    public Result run(Command command) throws ShellException {
        try (Running running = start(command, false)) {
            return running.collect();
        }
    }

    /** Starts a command that changes nothing, for reading its output as it arrives. */
    public Running start(Command command) throws ShellException {
        return start(command, false);
    }

    /**
     * Runs a command that changes something, once. The shell must answer first, so that over a dead link the command is
     * known not to be {@linkplain ShellException#sent sent}.
     */
    public Result write(Command command) throws ShellException {
        try (Running running = start(command, true)) {
            return running.collect();
        }
    }

    /** Logs in now, unless that is done. */
    public void connect() throws ShellException {
        channel.session();
    }

    /** The command by which the user logs in to the same host from a terminal. Nothing for this machine. No I/O. */
    public Optional<List<String>> logInCommand() {
        return channel.target().terminalCommand();
    }

    SocketChannel forward(String server, int port) throws ShellException {
        if (channel.takeDoubt() && turn.tryAcquire()) {
            try {
                channel.session().answers(channel.timeout());
            } finally {
                turn.release();
            }
        }
        return channel.session().forward(server, port, channel.timeout());
    }

    Channel channel() {
        return channel;
    }

    private Running start(Command command, boolean checkFirst) throws ShellException {
        // The wait for a log-in does not count against the wait for a turn.
        channel.session();
        awaitTurn(command.timeout());
        boolean started = false;
        try {
            if (channel.takeDoubt() || checkFirst) {
                channel.session().answers(channel.timeout());
            }
            Running running = channel.session().start(command, turn::release);
            started = true;
            return running;
        } finally {
            if (!started) {
                turn.release();
            }
        }
    }

    private void awaitTurn(Duration limit) throws ShellException {
        try {
            if (turn.tryAcquire(limit.plus(channel.timeout()).toNanos(), TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw ShellException.notSent(SourceState.UNREACHABLE, Message.of("ssh.busy", host()));
    }
}
