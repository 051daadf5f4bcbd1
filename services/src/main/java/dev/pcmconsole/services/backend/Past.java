package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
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
import dev.pcmconsole.services.engine.PastReader;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** What is remembered of earlier times. The calls that can fail block, and so does {@link #samples}. */
public interface Past {
    /** The newest first. */
    List<Event> events(Instant since, Scope scope, boolean withTasks, int most) throws HistoryException;

    /** A row's own changes and the alerts about it, the newest first. */
    List<Event> eventsOf(RowKind kind, Row row) throws HistoryException;

    /** When a console was recording, in order. */
    List<Span> observed(Instant since) throws HistoryException;

    /** The acknowledgements and silences, by the id of their alert. */
    Map<String, Handling> handlings() throws HistoryException;

    Handover handover(Span period) throws HistoryException;

    /** Use is kept by the hour, so the period must begin on a whole hour of UTC. */
    List<GpuHours> usage(Span period) throws HistoryException;

    /** What can be replayed, up to the present. */
    JournalExtent extent() throws HistoryException;

    /** Any recorded moment, also one after that which is shown. */
    Replay.Recalled recall(Instant time) throws HistoryException;

    /** Why the answers above may lack what is stored, such as a file that could not be opened. */
    Optional<Message> problem();

    /** Says how many stored rows could not be read and were left out, if any were. */
    Optional<Message> skipped();

    /** The GPU load of the hour before this run began. */
    PastLoad load();

    /** The past hour's counts and the latest failures, of this run and of earlier ones. It may block. */
    RecentPast recent();

    /** The cards that a task held while this back end was running, as far as they are known. */
    List<PastHoldings.Holding> cardsOf(Task task, Fleet fleet);

    /** The past of a serving job's figures, from the server that measured them. It blocks. */
    default ServingHistory serving(ServingMetrics present, Span period) {
        return ServingHistory.missing(Message.of("serving.requests.noPast"));
    }

    /** More of some cards' samples than a fleet holds. Once {@code wanted} turns false, no further source is asked. */
    PastReader.Past samples(
            GpuHistory recent, Collection<Gpu> cards, Set<GpuMetric> metrics, Span period, BooleanSupplier wanted);
}
