package dev.pcmconsole.services.ssh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The shells of one connection. Asking for one does no I/O, and asking again gives the same. At most 8 log in at a time.
 * They are closed with the connection.
 */
public final class Shells implements AutoCloseable {
    private static final int LOG_INS_AT_ONCE = 8;

    private final SshTarget configured;
    private final Channel.Surroundings surroundings;
    private final Map<SshTarget, Shell> shells = new HashMap<>();
    private boolean closed;

    /** {@code timeout} is how long a host may take to accept the connection, or to show that it is still there. */
    public Shells(@Nullable SshTarget ssh, Map<String, String> environment, Clock clock, Duration timeout) {
        configured = requireNonNullElse(ssh, SshTarget.DEFAULTS);
        surroundings = new Channel.Surroundings(
                new OpenSsh(environment), clock, timeout, new Semaphore(LOG_INS_AT_ONCE, true));
    }

    /** On the host that the connection's {@code ssh} names. */
    public Shell remote() {
        return on(requireNonNull(configured.host(), "The connection has no ssh host"));
    }

    /** On a given host, with the connection's {@code config} and {@code setup}. */
    public Shell on(String host) {
        return shell(configured.at(host));
    }

    /** On this machine. It needs bash. */
    public Shell local() {
        return shell(SshTarget.DEFAULTS);
    }

    /** The user has asked for a refresh: a log-in that failed is tried again at the next command. No I/O. */
    public synchronized void retry() {
        shells.values().forEach(shell -> shell.channel().forgetFailure());
    }

    /** After sleep: each log-in must show that it is alive before it is used. No I/O. */
    public synchronized void doubt() {
        shells.values().forEach(shell -> shell.channel().doubt());
    }

    @Override
    public synchronized void close() {
        closed = true;
        shells.values().forEach(shell -> shell.channel().close());
    }

    private synchronized Shell shell(SshTarget target) {
        Shell shell = shells.computeIfAbsent(target, any -> new Shell(new Channel(target, surroundings)));
        if (closed) {
            shell.channel().close();
        }
        return shell;
    }
}
