package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source whose site may keep its own record of finished jobs. It is asked on demand, and never in a round. All calls block. */
public interface Accounting {
    /** Begins one reading. Nothing if the site keeps no such record. */
    Optional<Ledger> ledger() throws SourceException;

    /** What a walk through the ended jobs is for. */
    enum Purpose {
        /** Runs that reached an outcome, with their measured use. */
        LIST,
        /** Also the runs that a requeue ended, since they held resources too. */
        USAGE,
        /** Runs that reached an outcome, and no more about them than is cheap. */
        OUTCOMES
    }

    /** Some runs, and the time back to which the walk has now given all. */
    record Page(List<Task> tasks, Instant reached) {}

    /** Gives the newest first. */
    interface Walk {
        /** Nothing once the whole period has been given. */
        Optional<Page> next() throws SourceException;
    }

    /** One thread uses it. */
    interface Ledger {
        boolean recordsGpus();

        /** The runs that ended in the period, on that node if one is named. It asks nothing until the first page is taken. */
        Walk ended(Span period, Purpose purpose, @Nullable String node);

        /** The runs that had begun by then, and had not ended. */
        List<Task> runningAt(Instant time) throws SourceException;

        /** Every run with that id, of any age, the oldest first. An array's number gives those of all its tasks, without steps. */
        List<TaskRun> runs(String id) throws SourceException;

        /** Whether the site may have hidden other users' jobs from what was read so far. */
        boolean mayHideJobs() throws SourceException;

        /** What the lists read so far lack, though nothing failed. */
        List<Message> notes();

        /** The records that could not be read. */
        Optional<Message> problem();
    }
}
