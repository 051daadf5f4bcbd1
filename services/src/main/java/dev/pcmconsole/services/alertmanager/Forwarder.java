package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * While this console leads and notifies, posts its alerts to {@code alerts.alertmanager}, and keeps their silences the
 * same on both sides. Each has a loop of its own, so that a history that is away holds up no page.
 */
public final class Forwarder implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(2);
    private static final Duration LEAST_REST = Duration.ofMillis(300);
    private static final Duration RETRY = Duration.ofSeconds(15);

    private final Engine engine;
    private final Watch watch;
    private final BooleanSupplier leads;
    private final Clock clock;
    private final Leases leases;
    private final SilenceRelay relay;
    private final PeriodicJob posting;
    private final PeriodicJob relaying;
    private List<?> postedTo = List.of();
    private Instant posted = Instant.EPOCH;
    private Duration rest = Duration.ZERO;
    private volatile @Nullable Message failure;

    public Forwarder(
            Engine engine,
            Watch watch,
            Operator operator,
            BooleanSupplier leads,
            Scheduler scheduler,
            Clock clock,
            Function<Message, String> words) {
        this.engine = engine;
        this.watch = watch;
        this.leads = leads;
        this.clock = clock;
        leases = new Leases(words);
        relay = new SilenceRelay(watch.history(), operator, clock);
        posting = new PeriodicJob(scheduler, clock, PERIOD, LEAST_REST, this::post, () -> {});
        relaying = new PeriodicJob(scheduler, clock, PERIOD, LEAST_REST, this::relay, () -> {});
    }

    /** Nothing runs until the configuration asks for it. */
    public void follow() {
        engine.subscribe(fleet -> poke());
        watch.subscribe(changes -> poke());
    }

    public List<Message> problems() {
        return target().stream()
                .flatMap(name -> Stream.of(
                        Optional.ofNullable(failure)
                                .or(() -> crashOf(posting))
                                .map(reason -> Message.of("alertmanager.notPosted", name, reason)),
                        relay.failure()
                                .or(() -> crashOf(relaying))
                                .map(reason -> Message.of("alertmanager.notRelayed", name, reason))))
                .flatMap(Optional::stream)
                .toList();
    }

    /** It resolves nothing: another console may take over, and the leases run out if none does. */
    @Override
    public void close() {
        posting.stop();
        relaying.stop();
    }

    private void poke() {
        if (target().isPresent()) {
            posting.poke();
            relaying.poke();
        }
    }

    /** A console that does not lead follows the alerts too, so that after a takeover it can tell what has just ended. */
    private void post() {
        Instant now = clock.instant();
        boolean changed = leases.follow(watch.fleet().alerts(), now);
        Optional<SourceOpener.Opened> opened = destination();
        if (opened.isEmpty() || leases.isEmpty()) {
            failure = null;
            rest = Duration.ZERO;
            return;
        }
        AlertmanagerSource source = (AlertmanagerSource) opened.get().source();
        List<?> servers = List.of(source, source.starts());
        if (!changed
                && servers.equals(postedTo)
                && Duration.between(posted, now).abs().compareTo(rest) < 0) {
            return;
        }
        postedTo = servers;
        posted = now;
        try {
            SourceCalls.guarded(
                    engine.redactor(),
                    () -> source.instances.ask(instance -> {
                        instance.post(leases.body(now, instance::there));
                        return true;
                    }));
            failure = null;
            rest = Leases.RENEWAL;
            if (changed) {
                engine.refresh(opened.get().connection().name());
            }
        } catch (SourceException e) {
            failure = e.reason();
            rest = e.state() == SourceState.UNAUTHORIZED ? Leases.RENEWAL : RETRY;
        }
    }

    /** A source that fails has an alert of its own, and is left to its poller's slower pace. */
    private void relay() {
        Optional<SourceOpener.Opened> opened = destination()
                .filter(source -> engine.fleet()
                        .source(source.connection().name())
                        .filter(status -> status.state().answering())
                        .isPresent());
        if (opened.isEmpty()) {
            relay.rest();
        } else if (relay.run(opened.get(), ((AlertmanagerSource) opened.get().source()).instances)) {
            engine.refresh(opened.get().connection().name());
        }
    }

    private Optional<SourceOpener.Opened> destination() {
        return target().flatMap(engine::source)
                .filter(opened -> opened.source() instanceof AlertmanagerSource && leads.getAsBoolean());
    }

    private Optional<String> target() {
        Config config = engine.config();
        return Optional.ofNullable(config.operations().alertmanager())
                .filter(name -> config.operations().notifies() && !config.demo());
    }

    private static Optional<Message> crashOf(PeriodicJob job) {
        return job.failure().map(type -> Message.of("source.internal", type));
    }
}
