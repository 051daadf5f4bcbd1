package dev.pcmconsole.services.slurm.transport;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A way to reach one Slurm cluster. It moves records and requests, and knows the quirks of its own protocol. What the
 * records mean, and whether a write took effect, is decided above it, in the same way for every transport.
 *
 * <p>Each write is sent once. It throws {@link UnknownOutcome} if it may have arrived and no clear answer came, and any
 * other {@link SourceException} only if nothing changed.
 */
public interface Transport extends AutoCloseable {
    /** Reads every record of the sink's kind, and gives Slurm's release if that was told. If it throws, drop what the sink took. */
    @Nullable
    String readAll(RecordSink sink) throws SourceException;

    /**
     * Reads the job, node or partition of that id. The id of an array or of a heterogeneous job brings all its records.
     *
     * @return false if Slurm does not know it
     */
    boolean readOne(RecordSink sink, String id) throws SourceException;

    AccountedJobs accountedJobs();

    /** No I/O. */
    Policies policies();

    /** The steps by which {@code doctor} tests the way to the controller. */
    List<Probe> probes();

    /** Why a job of this owner cannot be cancelled this way. It runs on the FX thread, so it does no I/O and takes no lock. */
    Optional<Message> cancelRefusal(@Nullable String owner);

    /** Why this way does not offer a kind of write. No I/O. */
    Optional<Message> refusal(Feature feature);

    /** Whether holding the first part of a heterogeneous job holds all its parts. No I/O. */
    boolean holdsAllParts();

    /** How long after it was sent a submit may still reach the controller. No I/O. */
    Duration submitInTransit();

    /** Submits a batch job with that comment. */
    Submitted submit(SubmitHpc order, String comment) throws SourceException;

    /** Cancels the job, and none of its {@code relatives}, which are the other unfinished records of its array. */
    Receipt cancel(Task job, List<Task> relatives) throws SourceException;

    /** Cancels every task of the array that the job belongs to. */
    Receipt cancelArray(Task job) throws SourceException;

    /** Holds or releases the job, and none of its relatives. */
    Receipt setHeld(Task job, List<Task> relatives, boolean held) throws SourceException;

    Receipt requeue(Task job) throws SourceException;

    /** Changes the job, and none of its relatives. */
    Receipt change(Task job, List<Task> relatives, TaskActions.Change change) throws SourceException;

    Receipt signal(Task job, TaskActions.Signal signal) throws SourceException;

    /** {@code state} is DRAIN, DOWN or RESUME. The first two need a reason. */
    void setNodeState(String node, String state, @Nullable String reason) throws SourceException;

    /** {@code state} is UP or DRAIN. */
    void setPartitionState(String partition, String state) throws SourceException;

    /** Whether {@link #script} can ever find one. No I/O. */
    boolean hasScripts();

    /** A batch job's script, if Slurm still has it. {@code listed} tells whether the controller still knows the job. */
    Optional<String> script(Task job, boolean listed) throws SourceException;

    @Override
    void close();

    /** The writes that older versions of the REST API lack. */
    enum Feature {
        NODES,
        REQUEUE,
        PARTITIONS
    }

    /** A job that Slurm has created, with any warnings that came with it. */
    record Submitted(String jobId, String remarks) {}

    /**
     * Slurm's answer to a change of a job. It can be wrong either way, so the caller reads the job to be sure.
     *
     * @param remarks Slurm's errors and warnings, or empty
     * @param failure what to throw if the job turns out to be unchanged; null if Slurm reported success
     */
    record Receipt(String remarks, @Nullable SourceException failure) {}
}
