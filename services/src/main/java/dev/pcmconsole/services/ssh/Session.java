package dev.pcmconsole.services.ssh;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import okio.BufferedSource;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** One log-in, from its first request until its process ends. It serves one request at a time. */
final class Session {
    private static final int MOST_ERROR_BYTES = 64 << 10;
    private static final Duration LAST_LINES = Duration.ofSeconds(2);

    /** For the network, and for a program that ignores the first signal. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final String host;
    private final ShellProcess process;
    private final @Nullable Forwarding forwarding;
    private boolean hasTimeout;

    Session(String host, ProcessBuilder program, @Nullable Forwarding forwarding) throws ShellException {
        this.host = host;
        this.forwarding = forwarding;
        try {
            process = new ShellProcess(program);
        } catch (IOException e) {
            endForwarding();
            throw ShellException.notSent(
                    SourceState.ERROR,
                    Message.of("ssh.noProgram", program.command().get(0)));
        }
        process.whenEnded(this::endForwarding);
    }

    /** Waits for the shell, and runs the setup line in it. A failure ends the process. */
    void begin(@Nullable String setup, Duration limit) throws ShellException {
        try {
            greet(limit);
            if (setup != null) {
                setUp(setup, limit);
            }
        } catch (ShellException e) {
            end();
            throw e;
        }
    }

    /** Whether the shell still answers. If not, it is ended. */
    boolean answers(Duration limit) {
        String mark = newMark();
        try {
            exchange(mark, Requests.ping(mark), limit);
            return true;
        } catch (IOException e) {
            end();
            return false;
        }
    }

    Running start(Command command, Runnable whenClosed) throws ShellException {
        String mark = newMark();
        String request = Requests.command(mark, command, hasTimeout);
        Duration limit = hasTimeout ? command.timeout().plus(GRACE) : command.timeout();
        return new Running(this, command, process.send(request, limit), mark, whenClosed);
    }

    /** Ends the session, since nobody knows where in an answer its stream stands. */
    ShellException broken(Command command, IOException cause) {
        end();
        return cause instanceof InterruptedIOException
                ? timedOut(command)
                : ShellException.unanswered(SourceState.UNREACHABLE, Message.of("ssh.lost", host, command.name()));
    }

    ShellException timedOut(Command command) {
        return ShellException.unanswered(
                SourceState.UNREACHABLE, Message.of("ssh.timedOut", command.name(), host, command.timeout()));
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void end() {
        process.kill();
        endForwarding();
    }

    /** A connection from the far end to a server. Any thread may ask for one, also while a request runs. */
    SocketChannel forward(String server, int port, Duration limit) throws ShellException {
        String address = (server.contains(":") ? "[" + server + "]" : server) + ":" + port;
        process.errors().clear();
        try {
            return requireNonNull(forwarding).connect(server, port, limit);
        } catch (AsynchronousCloseException e) {
            throw ShellException.notSent(
                    SourceState.UNREACHABLE, Message.of("ssh.tunnel.silent", address, host, limit));
        } catch (IOException e) {
            throw LogInFailures.explainTunnel(
                    host, address, process.errors().await(LogInFailures::isTunnelFailure, LAST_LINES));
        }
    }

    /** Reads what follows the output of an answer. */
    static Result readEnd(BufferedSource stream, String mark, ByteString output) throws IOException {
        String[] parts =
                new Section(stream, mark).first(MOST_ERROR_BYTES).readUtf8().split("\n", 2);
        if (parts.length < 2 || !parts[0].matches("\\d{1,3}")) {
            throw new IOException("No exit status");
        }
        return new Result(Integer.parseInt(parts[0]), output, parts[1]);
    }

    private void endForwarding() {
        Optional.ofNullable(forwarding).ifPresent(Forwarding::close);
    }

    private void greet(Duration limit) throws ShellException {
        String mark = newMark();
        try {
            hasTimeout = exchange(mark, Requests.greeting(mark), limit).exitCode() == 0;
        } catch (InterruptedIOException e) {
            throw ShellException.notSent(SourceState.UNREACHABLE, Message.of("ssh.silent", host, limit));
        } catch (IOException e) {
            throw LogInFailures.explain(host, process.errors().await(line -> false, LAST_LINES));
        }
        List<String> said = process.errors().await(mark::equals, LAST_LINES);
        process.errors().clear();
        Optional<ShellException> changed = LogInFailures.changedKey(host, said);
        if (changed.isPresent()) {
            throw changed.get();
        }
    }

    private void setUp(String line, Duration limit) throws ShellException {
        String mark = newMark();
        String request = Requests.setup(mark, line);
        Result result;
        try {
            result = exchange(mark, request, limit);
        } catch (IOException e) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.setupUnfinished", host));
        }
        if (result.exitCode() != 0) {
            String said = result.output().utf8().strip().replaceAll("\\s+", " ");
            throw ShellException.notSent(
                    SourceState.ERROR,
                    Message.of(
                            "ssh.setupFailed",
                            host,
                            result.exitCode(),
                            said.substring(0, Math.min(said.length(), 300))));
        }
    }

    private Result exchange(String mark, String request, Duration limit) throws IOException {
        BufferedSource stream = process.send(request, limit);
        new Section(stream, mark).first(0);
        return readEnd(
                stream, mark, new Section(stream, mark).first(MOST_ERROR_BYTES).readByteString());
    }

    /** Random, so that no output can hold it. */
    private static String newMark() {
        return "pcm-" + UUID.randomUUID();
    }
}
