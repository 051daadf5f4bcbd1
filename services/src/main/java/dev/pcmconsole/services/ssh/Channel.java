package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.io.IOException;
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
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(10);
    private static final Duration TIME_TO_ANSWER = Duration.ofMinutes(3);
    private static final int DOUBLINGS_IN_OUTAGE = 4;
    private static final int MOST_DOUBLINGS = 10;

    /** {@code logIns} bounds how many hosts are being logged in to at once. */
    record Surroundings(
            OpenSsh ssh, Clock clock, Duration timeout, Semaphore logIns, CommonRefusal refusal, boolean tunnels) {}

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

    SshTarget target() {
        return target;
    }

    Duration timeout() {
        return surroundings.timeout();
    }

    /** The running session, or a new one. Soon after a failure, it repeats that failure and asks no server. */
    Session session() throws ShellException {
        return session(null);
    }

    /** With {@code prompts}, the user has asked for this log-in: it is tried at once, and may ask questions. */
    synchronized Session session(@Nullable Prompts prompts) throws ShellException {
        Session session = current;
        if (session != null && session.isAlive()) {
            return session;
        }
        Failure last = failure;
        if (prompts == null && last != null && age(last).compareTo(last.pause()) < 0) {
            throw last.cause();
        }
        try {
            session = logIn(prompts);
            current = session;
            failure = null;
            failures = 0;
            surroundings.refusal().succeeded();
            return session;
        } catch (ShellException e) {
            Duration pause = LogInFailures.isRefusal(e)
                    ? AFTER_REFUSAL
                    : AFTER_FAILURE.multipliedBy(1L
                            << Math.min(failures++, LogInFailures.isOutage(e) ? DOUBLINGS_IN_OUTAGE : MOST_DOUBLINGS));
            failure = new Failure(e, surroundings.clock().instant(), pause);
            throw e;
        }
    }

    /** Whether the last log-in failed for want of an answer that only the user can give. It takes no lock. */
    boolean needsUser() {
        Failure last = failure;
        return last != null && last.cause().state() == SourceState.UNAUTHORIZED;
    }

    /** The user has asked for another try. A refusal still keeps a short pause, since a key can be held down. */
    void shortenPause() {
        Failure last = failure;
        if (last != null) {
            failure = new Failure(
                    last.cause(), last.time(), LogInFailures.isRefusal(last.cause()) ? LEAST_PAUSE : Duration.ZERO);
        }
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

    private Duration age(Failure last) {
        return Duration.between(last.time(), surroundings.clock().instant()).abs();
    }

    private Session logIn(@Nullable Prompts prompts) throws ShellException {
        if (!SshTarget.isHost(host())) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.badHost", host()));
        }
        surroundings.logIns().acquireUninterruptibly();
        try {
            checkOpen();
            doubted.set(false);
            if (prompts != null && target.host() != null) {
                return logInAsking(prompts);
            }
            return logInQuietly();
        } catch (ShellException e) {
            throw e;
        } catch (IOException e) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.noTemporaryFile", e.toString()));
        } finally {
            surroundings.logIns().release();
        }
    }

    private Session logInQuietly() throws IOException {
        surroundings.refusal().check(surroundings.clock().instant());
        Session session = start(null);
        try {
            // Connecting may take one timeout, and authentication and the profile two more.
            session.begin(target.setup(), timeout().multipliedBy(3));
        } catch (ShellException e) {
            surroundings.refusal().failed(host(), e, surroundings.clock().instant());
            throw e;
        }
        return session;
    }

    private Session logInAsking(Prompts prompts) throws IOException {
        try (AskPass askPass = new AskPass(surroundings.ssh().environment())) {
            Session session = start(askPass);
            askPass.serve(host(), prompts, session::end);
            try {
                session.begin(target.setup(), TIME_TO_ANSWER);
            } catch (ShellException e) {
                throw askPass.dismissed() ? LogInFailures.needsUser(Message.of("ssh.dismissed", host())) : e;
            }
            return session;
        }
    }

    private Session start(@Nullable AskPass askPass) throws IOException {
        OpenSsh ssh = surroundings.ssh();
        Forwarding forwarding = surroundings.tunnels() ? Forwarding.prepare(ssh.environment()) : null;
        Session session = new Session(
                host(),
                target.host() == null ? ssh.localShell() : ssh.logIn(target, timeout(), forwarding, askPass),
                forwarding);
        sessions.removeIf(old -> !old.isAlive());
        sessions.add(session);
        if (closed) {
            session.end();
        }
        return session;
    }

    private void checkOpen() throws ShellException {
        if (closed) {
            throw ShellException.notSent(SourceState.UNREACHABLE, Message.of("ssh.closed"));
        }
    }
}
