package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.usage.ClusterWork;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Finished work: from each site's accounting where it has one, and else from the history. It is read on demand, and the
 * calls block. {@code fleet} says which sites there are. A site that fails spoils no other.
 */
public interface Archive {
    /** Beyond this many tasks, a period must be narrowed. */
    int MOST_TASKS = 250_000;

    /** Each day takes at least one call. */
    Duration LONGEST_PERIOD = Duration.ofDays(1100);

    /**
     * What has been read so far.
     *
     * @param problems why some of what was asked for is missing
     * @param notes what else a reader should know of it
     */
    record Retrieved<T>(T content, double percent, List<Message> problems, List<Message> notes) {}

    /** Follows a long reading, from any thread. */
    interface Follower<T> {
        /** A follower that wants only the end. */
        static <T> Follower<T> none() {
            return new Follower<>() {};
        }

        /** There is more. The supplier copies it all, so it is best called only when it can be shown. */
        default void advanced(Supplier<Retrieved<T>> soFar) {}

        /** Once it is false, no further window is asked for. */
        default boolean wanted() {
            return true;
        }
    }

    /** Why no reading can be made of the period that {@link Moments#period} gave. */
    static Optional<Message> refusal(Optional<Span> period) {
        if (period.isEmpty()) {
            return Optional.of(Message.of("accounting.badPeriod"));
        }
        return Optional.of(Message.of("accounting.longPeriod", LONGEST_PERIOD.toDays()))
                .filter(any -> period.get().length().compareTo(LONGEST_PERIOD) > 0);
    }

    /** The tasks that ended in the period. */
    Retrieved<List<Task>> tasks(Span period, Fleet fleet, Follower<List<Task>> follower);

    /** The finished tasks with that id, of any age. An array's number gives all its tasks. */
    Retrieved<List<Task>> find(String id, Fleet fleet);

    /** The runs that ended on the node in the period. */
    Retrieved<List<Task>> endedOn(Node node, Span period, Fleet fleet, Follower<List<Task>> follower);

    Retrieved<UsageReport> usage(Span period, Fleet fleet, Follower<UsageReport> follower);

    /** What the history alone knows of each AI cluster, by its key. */
    Map<String, ClusterWork> clusterWork(Span period, Fleet fleet) throws HistoryException;

    /** Whether its source is of a kind that may have accounting. No I/O. */
    boolean mayHaveRuns(Task task);

    /** This run of the task and its others, the oldest first. Nothing if its site has no accounting. */
    Optional<List<TaskRun>> runs(Task task) throws SourceException;
}
