package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Keeps one host logged in, and decides when a failed log-in may be tried again. */
final class Channel {
    /** A refusal may come from a site's passing trouble, and a wall has nobody to click. */
    private static final Duration AFTER_REFUSAL = Duration.ofHours(1);

    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);
    private static final int MOST_DOUBLINGS = 4;

    /** {@code logIns} bounds how many hosts are being logged in to at once. */
    record Surroundings(OpenSsh ssh, Clock clock, Duration timeout, Semaphore logIns) {}

    private record Failure(ShellException cause, Instant time, Duration pause) {}

    private final SshTarget target;
    private final Surroundings surroundings;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean doubted = new AtomicBoolean();

    private volatile @Nullable Session current;
    private volatile @Nullable Failure failure;
    private volatile boolean closed;
    private int failures;

    /** A target without a host is this machine. */
    Channel(SshTarget target, Surroundings surroundings) {
        this.target = target;
        this.surroundings = surroundings;
    }

    String host() {
        return target.host() == null ? "localhost" : target.host();
    }

    Duration timeout() {
        return surroundings.timeout();
    }

    /** The running session, or a new one. Soon after a failure, it repeats that failure and asks no server. */
    synchronized Session session() throws ShellException {
        Session session = current;
        if (session != null && session.isAlive()) {
            return session;
        }
        Failure last = failure;
        Instant now = surroundings.clock().instant();
        if (last != null && Duration.between(last.time(), now).abs().compareTo(last.pause()) < 0) {
            throw last.cause();
        }
        try {
            session = logIn();
            current = session;
            failure = null;
            failures = 0;
            return session;
        } catch (ShellException e) {
            Duration pause = LogInFailures.isRefusal(e)
                    ? AFTER_REFUSAL
                    : AFTER_FAILURE.multipliedBy(1L << Math.min(failures++, MOST_DOUBLINGS));
            failure = new Failure(e, surroundings.clock().instant(), pause);
            throw e;
        }
    }

    /** The user has asked for another try. */
    void forgetFailure() {
        failure = null;
    }

    /** After sleep. The log-in is not simply dropped, since a new one may need a second factor. */
    void doubt() {
        doubted.set(true);
    }

    boolean takeDoubt() {
        return doubted.getAndSet(false);
    }

    void close() {
        closed = true;
        sessions.forEach(Session::end);
    }

    private Session logIn() throws ShellException {
        if (!SshTarget.isHost(host())) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.badHost", host()));
        }
        surroundings.logIns().acquireUninterruptibly();
        try {
            checkOpen();
            OpenSsh ssh = surroundings.ssh();
            Session session =
                    new Session(host(), target.host() == null ? ssh.localShell() : ssh.logIn(target, timeout()));
            sessions.removeIf(old -> !old.isAlive());
            sessions.add(session);
            if (closed) {
                session.end();
            }
            // Connecting may take one timeout, and authentication and the profile two more.
            session.begin(target.setup(), timeout().multipliedBy(3));
            doubted.set(false);
            return session;
        } finally {
            surroundings.logIns().release();
        }
    }

    private void checkOpen() throws ShellException {
        if (closed) {
            throw ShellException.notSent(SourceState.UNREACHABLE, Message.of("ssh.closed"));
        }
    }
}
