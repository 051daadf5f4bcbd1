package dev.pcmconsole.services.ssh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The shells of one connection. Asking for one does no I/O, and asking again gives the same. At most 8 log in at a time.
 * They are closed with the connection.
 */
public final class Shells implements AutoCloseable {
    private static final int LOG_INS_AT_ONCE = 8;
    private static final int MOST_FAILURES = 3;

    private final SshTarget configured;
    private final Channel.Surroundings surroundings;
    private final Map<SshTarget, Shell> shells = new LinkedHashMap<>();
    private boolean closed;

    /**
     * @param tunnels the log-in also carries the connection's network traffic
     * @param timeout how long a host may take to accept the connection, or to show that it is still there
     */
    public Shells(
            @Nullable SshTarget ssh, boolean tunnels, Map<String, String> environment, Clock clock, Duration timeout) {
        configured = requireNonNullElse(ssh, SshTarget.DEFAULTS);
        surroundings = new Channel.Surroundings(
                new OpenSsh(environment),
                clock,
                timeout,
                new Semaphore(LOG_INS_AT_ONCE, true),
                new CommonRefusal(),
                tunnels);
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

    public Optional<Tunnel> tunnel() {
        return surroundings.tunnels() ? Optional.of(new Tunnel(remote())) : Optional.empty();
    }

    /** What the system's ssh says its version is. Blocks. */
    public String sshVersion() throws ShellException {
        return surroundings.ssh().version(surroundings.timeout());
    }

    /** Whether a log-in waits for an answer that only the user can give. No I/O. */
    public boolean needUser() {
        return channels().stream().anyMatch(Channel::needsUser);
    }

    /**
     * Logs in after a click, and puts the questions of ssh to the user. Of several hosts it takes those that need the user,
     * one at a time, until the user dismisses a question or three in a row have failed. Blocks.
     */
    public void logIn(Prompts prompts) throws ShellException {
        List<Channel> all = configured.host() == null ? channels() : List.of(remote().channel());
        ShellException first = null;
        int inARow = 0;
        for (Channel channel : all) {
            if (inARow < MOST_FAILURES && (all.size() == 1 || channel.needsUser())) {
                try {
                    channel.session(prompts);
                    inARow = 0;
                } catch (ShellException e) {
                    first = first == null ? e : first;
                    inARow = e.reason().key().equals("ssh.dismissed") ? MOST_FAILURES : inARow + 1;
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** The user has asked for a refresh: a log-in that failed is tried again at the next command. No I/O. */
    public synchronized void retry() {
        shells.values().forEach(shell -> shell.channel().shortenPause());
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

    private synchronized List<Channel> channels() {
        return shells.values().stream().map(Shell::channel).toList();
    }

    private synchronized Shell shell(SshTarget target) {
        Shell shell = shells.computeIfAbsent(target, any -> new Shell(new Channel(target, surroundings)));
        if (closed) {
            shell.channel().close();
        }
        return shell;
    }
}
