package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.GpuHours;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.PastHoldings;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PastReader;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.source.ServingPast;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The past from the history's file, and GPU samples from the metrics servers that keep them.
 *
 * @param moment at which all of it ends; null for the present
 * @param asksServers false in a run that began in the past and has not left it
 */
record LivePast(
        History history,
        Journalling journalling,
        Engine engine,
        PastHoldings holdings,
        PastLoad load,
        Supplier<RecentPast> recentPast,
        Replay.@Nullable Recalled moment,
        BooleanSupplier asksServers)
        implements Past {
    private static final Message NOT_ASKED = Message.of("replay.metricsNotAsked");

    @Override
    public JournalExtent extent() throws HistoryException {
        // Without a file, a picture of the window need not load SQLite.
        if (!history.exists() && !journalling.isWriting()) {
            return JournalExtent.NONE;
        }
        JournalExtent own = history.journal().extent();
        return new JournalExtent(
                own.recorded(),
                own.failing(),
                own.recorded().isEmpty()
                        ? List.of()
                        : history.troubles(own.recorded().get(0).from()),
                Stream.concat(journalling.notes().stream(), own.notes().stream())
                        .toList());
    }

    @Override
    public Replay.Recalled recall(Instant time) throws HistoryException {
        return ReplayBackend.recall(history.journal().reader(), time, engine.config());
    }

    @Override
    public List<Event> events(Instant since, Scope scope, boolean withTasks, int most) throws HistoryException {
        return history.events(since, scope, withTasks, most);
    }

    @Override
    public List<Event> eventsOf(RowKind kind, Row row) throws HistoryException {
        return history.eventsOf(kind, row);
    }

    @Override
    public List<Span> observed(Instant since) throws HistoryException {
        return history.observed(since);
    }

    @Override
    public Map<String, Handling> handlings() throws HistoryException {
        // The history keeps only the latest handling of an alert.
        return moment == null
                ? history.handlings()
                : moment.fleet().alerts().stream()
                        .filter(alert -> alert.active() && alert.handling().handled())
                        .collect(Collectors.toMap(Alert::id, Alert::handling));
    }

    @Override
    public Handover handover(Span period) throws HistoryException {
        return history.handover(period);
    }

    @Override
    public List<GpuHours> usage(Span period) throws HistoryException {
        return history.usage(period);
    }

    @Override
    public Optional<Message> problem() {
        return history.problem();
    }

    @Override
    public Optional<Message> skipped() {
        return history.skipped();
    }

    @Override
    public RecentPast recent() {
        return recentPast.get();
    }

    @Override
    public List<PastHoldings.Holding> cardsOf(Task task, Fleet fleet) {
        return holdings.of(task, fleet);
    }

    @Override
    public ServingHistory serving(ServingMetrics present, Span period) {
        if (!asksServers.getAsBoolean()) {
            return ServingHistory.missing(NOT_ASKED);
        }
        String source = String.valueOf(present.source());
        ServingPast server = engine.source(source)
                .flatMap(opened -> opened.capability(ServingPast.class))
                .orElse(null);
        if (server == null) {
            return Past.super.serving(present, period);
        }
        try {
            return SourceCalls.guarded(
                    engine.redactor(), () -> server.servingPast(present, period.from(), endOf(period)));
        } catch (SourceException e) {
            return ServingHistory.missing(Message.of("serving.requests.pastFailed", source, e.reason()));
        }
    }

    @Override
    public PastReader.Past samples(
            GpuHistory recent, Collection<Gpu> cards, Set<GpuMetric> metrics, Span period, BooleanSupplier wanted) {
        if (!asksServers.getAsBoolean()) {
            return new PastReader.Past(recent, List.of(NOT_ASKED));
        }
        // A zoom from before a jump may lie wholly after the moment.
        return period.from().isBefore(endOf(period))
                ? new PastReader(engine).read(recent, cards, metrics, period.from(), endOf(period), wanted)
                : new PastReader.Past(recent, List.of());
    }

    private Instant endOf(Span period) {
        return moment != null && moment.time().isBefore(period.to()) ? moment.time() : period.to();
    }
}
