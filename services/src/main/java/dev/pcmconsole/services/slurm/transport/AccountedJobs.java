package dev.pcmconsole.services.slurm.transport;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs in slurmdbd, in the shape of its JSON. Each call may throw an {@link AccountingFailure}. */
public interface AccountedJobs {
    List<String> OUTCOMES = List.of(
            "COMPLETED",
            "FAILED",
            "CANCELLED",
            "TIMEOUT",
            "NODE_FAIL",
            "PREEMPTED",
            "BOOT_FAIL",
            "DEADLINE",
            "OUT_OF_MEMORY");

    /** The states of a run after which the same job has another. */
    List<String> CONTINUED = List.of("REQUEUED", "RESIZING");

    List<String> HOLDING = List.of("RUNNING", "SUSPENDED");

    /** The runs that were in one of these states within the window. For a state that ends a run, it ended in it. */
    record Selection(
            Span window, List<String> states, @Nullable String node, boolean withSteps) {}

    /** Whether the site counts GPUs. It is also the cheapest way to learn whether there is any accounting. */
    boolean recordsGpus() throws SourceException;

    /** The sink may get more runs than were selected. If it throws, drop what the sink took. */
    void read(Selection selection, RecordSink sink) throws SourceException;

    /** Every run with that id. An array's number gives those of all its tasks. */
    void read(String id, boolean withSteps, RecordSink sink) throws SourceException;

    /** Whether PrivateData may hide jobs from this connection, given the owners of those that it saw. */
    boolean mayHideJobs(Set<String> owners) throws SourceException;
}
