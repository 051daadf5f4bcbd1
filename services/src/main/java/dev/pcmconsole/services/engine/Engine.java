package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls every source and publishes the merged fleet. One engine serves all views. */
public final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final Duration MERGE_REST = Duration.ofMillis(100);
    private static final Duration STAGGER = Duration.ofMillis(20);
    private static final int PAST_READS_AT_ONCE = 6;

    /** A fleet, and what it was merged from. */
    public record Merged(Fleet fleet, List<Reading> readings, TenantAliases aliases) {}

    private final Poller.Shared shared;
    private final SourceType metricsType;
    private final Clock clock;
    /** It is drawn at random, so that consoles which start together do not ask together. */
    private final Instant beat =
            Instant.ofEpochMilli(ThreadLocalRandom.current().nextInt());

    private final ClockJumpDetector clockJumps;
    private final FleetMerge merges = new FleetMerge();
    private final Map<String, Poller> pollers = new ConcurrentHashMap<>();
    private final List<Consumer<Fleet>> listeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> firstRound = new CompletableFuture<>();
    private volatile Config config;
    private volatile Merged latest;
    private volatile Fleet shown;
    private volatile @Nullable RecordedReadings recorded;
    private volatile boolean closed;
    private boolean merging;
    private boolean dirty;
    private @Nullable Runnable cancelWait;

    /** {@code metricsType} is what a participant's metrics URL is read as. */
    public Engine(Config config, Appetite appetite, SourceOpener opener, SourceType metricsType, Scheduler scheduler) {
        this.config = config;
        this.metricsType = metricsType;
        opener.lend(config.connections());
        clock = opener.clock();
        latest = new Merged(Fleet.empty(clock.instant()), List.of(), config.aliases());
        shown = latest.fleet();
        clockJumps = new ClockJumpDetector(clock, scheduler, this::wake);
        shared = new Poller.Shared(
                opener,
                scheduler,
                appetite,
                new BoundedExecutor(work -> scheduler.after(Duration.ZERO, work), PAST_READS_AT_ONCE),
                Math::random,
                this::changedWithin);
    }

    public void start() {
        if (shared.appetite().repeats()) {
            clockJumps.start();
        }
        changed();
    }

    /** Listeners are called on a background thread, one fleet at a time, and should hand it on quickly. */
    public void subscribe(Consumer<Fleet> listener) {
        listeners.add(listener);
    }

    public Fleet fleet() {
        return latest.fleet();
    }

    /** The fleet with the first rows of sources that are still loading. It is for the eye alone: nothing may judge or store it. */
    public Fleet shown() {
        return shown;
    }

    /** Whether that source has yet to end its first round. */
    public boolean isLoading(String source) {
        Poller poller = pollers.get(source);
        return poller != null && poller.isLoading();
    }

    public Merged merged() {
        return latest;
    }

    public Config config() {
        return config;
    }

    /** The fleet once every source, followed ones included, has answered or failed, and the history has come. */
    public CompletableFuture<Fleet> firstRound() {
        // The future itself must hold no fleet, or it would keep the first one for ever.
        return firstRound.thenApply(done -> fleet());
    }

    /** Merges these too from now on, in place of any given before. It starts the engine if that has not been done. */
    public void include(RecordedReadings readings) {
        recorded = readings;
        changed();
    }

    /** Whether that source's rows come from another console, and so take no write. */
    public boolean isRecorded(String source) {
        return recorded != null && !pollers.containsKey(source);
    }

    /** Connections that did not change keep their data and their pace. */
    public void reconfigure(Config next) {
        config = next;
        shared.opener().lend(next.connections());
        changed();
    }

    /** At the user's request, so a refused password gets another try. */
    public void refresh() {
        pollers.values()
                .forEach(poller -> poller.opened().context().credentials().forgetRefusal());
        pollers.values().forEach(Poller::refresh);
    }

    public void refresh(String source) {
        Optional.ofNullable(pollers.get(source)).ifPresent(Poller::refresh);
    }

    public Optional<SourceOpener.Opened> source(String name) {
        return Optional.ofNullable(pollers.get(name)).map(Poller::opened);
    }

    /** A row as its source knows it, for a call to that source which needs a text that masking may have changed. It searches. */
    public Row unmasked(Row row, Origin origin) {
        return Optional.ofNullable(pollers.get(origin.source()))
                .flatMap(poller -> poller.masker().unmasked(row.getClass(), origin))
                .orElse(row);
    }

    public Redactor redactor() {
        return shared.opener().redactor();
    }

    @Override
    public void close() {
        clockJumps.stop();
        synchronized (pollers) {
            closed = true;
            pollers.values().forEach(Poller::close);
        }
        shared.opener().lend(List.of());
    }

    private void wake() {
        LOG.info("The clock has jumped, so every source is read again");
        shared.opener().reconnect();
        pollers.values().forEach(poller -> {
            poller.opened().context().shells().doubt();
            poller.opened().source().reconnect();
            poller.refresh();
        });
    }

    /** The merge waits only while another source is about to share it. */
    private synchronized void changedWithin(Duration wait) {
        Instant end = clock.instant().plus(wait);
        if (wait.isZero() || pollers.values().stream().noneMatch(poller -> poller.readsBefore(end))) {
            changed();
        } else if (cancelWait == null && !dirty) {
            cancelWait = shared.scheduler().after(wait, this::changed);
        }
    }

    /** Changes that come during a merge, or its rest, share the next one. */
    private synchronized void changed() {
        Optional.ofNullable(cancelWait).ifPresent(Runnable::run);
        cancelWait = null;
        dirty = true;
        if (!merging) {
            merging = true;
            shared.scheduler().after(Duration.ZERO, this::mergeIfDirty);
        }
    }

    private void mergeIfDirty() {
        synchronized (this) {
            merging = dirty && !closed;
            dirty = false;
            if (!merging) {
                return;
            }
        }
        Instant began = clock.instant();
        try {
            merge();
        } catch (RuntimeException | VirtualMachineError e) {
            firstRound.completeExceptionally(e);
            throw e;
        } finally {
            // Merging takes at most a fifth of a core, however many sources report, and half while the screen fills.
            long factor = firstRound.isDone() ? 4 : 1;
            long rest = Math.min(Duration.between(began, clock.instant()).toMillis() * factor, 5000);
            shared.scheduler().after(Duration.ofMillis(Math.max(rest, MERGE_REST.toMillis())), this::mergeIfDirty);
        }
    }

    private void merge() {
        Config current = config;
        Map<String, Poller.State> states = new HashMap<>();
        pollers.forEach((name, poller) -> states.put(name, poller.state()));
        List<Connection> wanted = shared.appetite().select(current.connections());
        boolean follows = shared.appetite().wants(metricsType);
        PollPlan plan = PollPlan.of(
                wanted,
                name -> follows && states.containsKey(name) ? states.get(name).report() : null,
                metricsType);
        adopt(plan, states);

        List<Reading> readings = new ArrayList<>();
        Map<String, FrameRing> rings = new HashMap<>();
        boolean settled = true;
        for (PollPlan.Target target : plan.targets()) {
            Poller.State state = states.get(target.connection().name());
            if (state == null) {
                return;
            }
            readings.add(new Reading(state.status(), state.report(), target.claims()));
            target.twins()
                    .forEach(twin -> readings.add(new Reading(
                            SourceStatusBuilder.builder(state.status())
                                    .name(twin.name())
                                    .build(),
                            null,
                            List.of())));
            rings.put(target.connection().name(), state.ring());
            settled &= state.settled();
        }
        plan.refused().forEach(status -> readings.add(new Reading(status, null, List.of())));
        RecordedReadings others = recorded;
        TenantAliases aliases = current.aliases();
        IdleRule idle = current.idle();
        if (others != null) {
            others.samples().rings().forEach(rings::putIfAbsent);
            aliases = others.aliases();
            idle = others.samples().idle();
            settled &= !others.isLoading();
        }
        List<Reading> all = List.copyOf(others == null ? readings : others.with(readings));
        Fleet merged = merges.next(clock.instant(), all, aliases, new GpuHistory(rings, idle));
        List<Reading> early =
                all.stream().map(reading -> withFirstRows(reading, states)).toList();
        shown = early.equals(all) ? merged : FleetMerge.merge(merged.time(), early, aliases, merged.history());
        latest = new Merged(merged, all, aliases);
        listeners.forEach(listener -> tell(listener, merged));
        if (settled) {
            firstRound.complete(true);
        }
    }

    private static Reading withFirstRows(Reading reading, Map<String, Poller.State> states) {
        Poller.State state = states.get(reading.status().name());
        return state == null || state.firstRows() == null
                ? reading
                : new Reading(reading.status(), state.firstRows(), reading.claims());
    }

    private static void tell(Consumer<Fleet> listener, Fleet merged) {
        try {
            listener.accept(merged);
        } catch (RuntimeException e) {
            LOG.error("A listener failed", e);
        }
    }

    /** Stops the pollers that the plan no longer has, and starts its new ones a little apart. */
    private void adopt(PollPlan plan, Map<String, Poller.State> states) {
        Map<String, Connection> planned = new LinkedHashMap<>();
        plan.targets()
                .forEach(target -> planned.put(
                        target.connection().name(), target.connection().withoutLine()));
        synchronized (pollers) {
            for (Map.Entry<String, Poller> running : List.copyOf(pollers.entrySet())) {
                if (!running.getValue().opened().connection().equals(planned.get(running.getKey()))) {
                    pollers.remove(running.getKey());
                    running.getValue().close();
                }
            }
            int started = 0;
            for (Connection connection : planned.values()) {
                if (!closed && !pollers.containsKey(connection.name())) {
                    Poller poller = new Poller(
                            connection,
                            shared,
                            beat.plus(STAGGER.multipliedBy(pollers.size()).dividedBy(2)));
                    pollers.put(connection.name(), poller);
                    states.put(connection.name(), poller.state());
                    poller.start(STAGGER.multipliedBy(started++));
                }
            }
        }
    }
}
