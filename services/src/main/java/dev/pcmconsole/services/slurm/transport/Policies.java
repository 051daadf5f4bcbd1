package dev.pcmconsole.services.slurm.transport;

import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what decides a job's turn: limits, shares, reservations and priorities. It may be called beside a round. */
public interface Policies {
    /**
     * What a site tells of itself.
     *
     * @param cluster its name in the accounting database, which may serve several
     * @param unenforced its limits are known not to bind
     * @param hidesJobs whether other users' jobs are kept from this one; null if that cannot be told
     */
    record Site(
            @Nullable String cluster,
            @Nullable String user,
            boolean unenforced,
            @Nullable Boolean hidesJobs) {}

    /** Throws an {@link AccountingFailure} if the site is known to have no accounting. */
    Site site() throws SourceException;

    /** Reads slurmdbd's associations or QOS. What concerns accounting alone is thrown as an {@link AccountingFailure}. */
    void readLimits(RecordSink sink, Site site) throws SourceException;

    /** Reads the controller's reservations or fair shares. False if this way does not offer them. */
    boolean readIfOffered(RecordSink sink) throws SourceException;

    /** No I/O. */
    boolean hasPriorityParts();

    /** One for each queue that the job waits in. None if it is held, or the site ranks jobs only by age. */
    List<PriorityParts> priorityParts(String jobId) throws SourceException;
}
