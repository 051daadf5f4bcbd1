package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.ReportMasker;
import dev.pcmconsole.services.source.FirstRows;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one source for ever, one round at a time, and keeps its last good report through any failure. */
final class Poller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);

    /**
     * What all pollers of an engine share. {@code changed} asks for a merge within the given time, and is called with
     * no lock held.
     */
    record Shared(
            SourceOpener opener,
            Scheduler scheduler,
            Appetite appetite,
            Executor pastReads,
            DoubleSupplier random,
            Consumer<Duration> changed) {}

    /** {@code settled} means that the first round has ended, and no past GPU samples are being fetched.
     * {@code firstRows} are there only during the first round. */
    record State(
            SourceStatus status,
            @Nullable Report report,
            FrameRing ring,
            boolean settled,
            @Nullable Report firstRows) {}

    private final Shared shared;
    private final SourceOpener.Opened opened;
    private final Clock clock;
    private final Instant beat;
    private final CardRecorder recorder;
    private final ReportMasker masker;
    private volatile SourceStatus status;
    private @Nullable Report report;
    private @Nullable Report firstRows;
    private int failures;
    private Instant lastAttempt = Instant.EPOCH;
    private Runnable cancelNext = () -> {};
    private boolean running;
    private boolean asked;
    private boolean pushed;
    private Duration took = Duration.ZERO;
    private boolean closed;
    private volatile Instant due = Instant.MAX;

    /** {@code beat} is one of the instants, a refresh apart, at which it tries to read. */
    Poller(Connection connection, Shared shared, Instant beat) {
        this.beat = beat;
        this.shared = shared;
        opened = shared.opener().open(connection);
        clock = shared.opener().clock();
        recorder = new CardRecorder(opened.source(), shared);
        masker = new ReportMasker(shared.opener().redactor());
        status = Statuses.loading(connection);
        if (shared.appetite().repeats()) {
            opened.capability(Pushes.class).ifPresent(source -> source.watch(this::pushed));
            opened.capability(FirstRows.class).ifPresent(source -> source.offerFirstRows(this::showEarly));
        }
    }

    SourceOpener.Opened opened() {
        return opened;
    }

    ReportMasker masker() {
        return masker;
    }

    synchronized State state() {
        CardRecorder.State cards = recorder.state();
        Message pastFailure = cards.failure();
        return new State(
                pastFailure == null ? status : Statuses.noted(status, pastFailure),
                report,
                cards.ring(),
                status.state() != SourceState.LOADING && !cards.fetching(),
                firstRows);
    }

    boolean isLoading() {
        return status.state() == SourceState.LOADING;
    }

    /** Whether it is reading, or will begin to before that time. It takes no lock. */
    boolean readsBefore(Instant time) {
        return due.isBefore(time);
    }

    synchronized void start(Duration delay) {
        cancelNext.run();
        if (!closed) {
            due = clock.instant().plus(delay);
            cancelNext = shared.scheduler().after(delay, this::round);
        }
    }

    /** Reads soon, whatever the back-off says. During a round, it asks for one more. */
    synchronized void refresh() {
        boolean again = asked;
        asked = true;
        if (!running && !pushed && !again) {
            boolean justRead = sinceLastAttempt().compareTo(PollDelays.ON_DEMAND) < 0;
            start(justRead ? PollDelays.ON_DEMAND.minus(sinceLastAttempt()) : Duration.ZERO);
        }
    }

    private void showEarly(Report some) {
        Report masked = new ReportMasker(shared.opener().redactor()).mask(some);
        synchronized (this) {
            firstRows = status.state() == SourceState.LOADING ? masked : null;
        }
        shared.changed().accept(Duration.ZERO);
    }

    private synchronized void pushed() {
        if (!pushed && !running) {
            Duration rest = PollDelays.betweenPushes(took).minus(sinceLastAttempt());
            start(Collections.max(List.of(rest, PollDelays.ON_PUSH)));
        }
        pushed = true;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            cancelNext.run();
        }
        opened.close();
    }

    private void round() {
        boolean resting;
        boolean awaited;
        boolean requested;
        SourceState before;
        synchronized (this) {
            if (running || closed) {
                return;
            }
            running = true;
            resting = !asked
                    && !pushed
                    && status.state() == SourceState.UNAUTHORIZED
                    && sinceLastAttempt().compareTo(PollDelays.AFTER_REFUSAL) < 0;
            awaited = asked || pushed;
            requested = asked;
            before = status.state();
            asked = false;
            pushed = false;
        }
        Duration delay = opened.connection().refresh();
        try {
            if (!resting
                    || opened.context().credentials().changed()
                    || opened.source().secretChanged()) {
                if (requested) {
                    opened.source().expireCaches();
                    opened.context().shells().retry();
                }
                delay = read();
                due = Instant.MAX;
                boolean routine = !awaited && state().status().state() == before;
                shared.changed()
                        .accept(
                                routine
                                        ? PollDelays.routineWait(
                                                opened.connection().refresh())
                                        : Duration.ZERO);
            }
        } finally {
            finish(delay);
        }
    }

    private synchronized void finish(Duration delay) {
        running = false;
        if (pushed) {
            start(PollDelays.betweenPushes(took));
        } else if (asked) {
            start(PollDelays.ON_DEMAND);
        } else if (shared.appetite().repeats()) {
            Duration refresh = opened.connection().refresh();
            start(
                    status.state().answering() && PollDelays.keepsBeat(refresh, took)
                            ? PollDelays.towardsBeat(refresh, took, clock.millis() - beat.toEpochMilli())
                            : PollDelays.jittered(delay, shared.random().getAsDouble()));
        }
    }

    private Duration read() {
        Instant began = clock.instant();
        try {
            return succeeded(SourceCalls.guarded(shared.opener().redactor(), this::report), began);
        } catch (SourceException e) {
            opened.context().credentials().distrust();
            return failed(e);
        }
    }

    /** A command keeps no journal, and prints the server's own figures. */
    private Report report() throws SourceException {
        Report read = opened.source().read();
        return masker.mask(shared.appetite().repeats() ? RoundedRates.of(read) : read);
    }

    private synchronized Duration succeeded(Report fresh, Instant began) {
        lastAttempt = clock.instant();
        took = Duration.between(began, lastAttempt).abs();
        Duration delay = PollDelays.afterSuccess(opened.connection().refresh(), took);
        if (failures > 0) {
            LOG.info("{} answers again", status.name());
        }
        failures = 0;
        report = fresh;
        firstRows = null;
        status = Statuses.answered(status, fresh, shared.opener().redactor());
        recorder.record(fresh, delay);
        return delay;
    }

    private synchronized Duration failed(SourceException failure) {
        lastAttempt = clock.instant();
        if (!closed && !status.messages().equals(List.of(failure.reason()))) {
            LOG.warn(
                    "{} is {}: {}",
                    status.name(),
                    failure.state(),
                    new Texts(Locale.ENGLISH, clock).get(failure.reason()));
        }
        firstRows = null;
        status = Statuses.failed(status, failure, lastAttempt);
        Duration refresh = opened.connection().refresh();
        // After a refusal the rounds go on at the usual pace, but only look whether the token has changed.
        return failure.state() == SourceState.UNAUTHORIZED ? refresh : PollDelays.afterFailure(refresh, ++failures);
    }

    private Duration sinceLastAttempt() {
        return Duration.between(lastAttempt, clock.instant()).abs();
    }
}
