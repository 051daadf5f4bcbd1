package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches a cluster by Slurm's own commands, with the rights of the account that runs them. */
public final class CommandTransport implements Transport {
    private final SlurmCommands commands;
    private final CommandProbes probes;
    private final JobLists jobs;
    private volatile @Nullable String release;

    public CommandTransport(SlurmCommands commands) {
        this.commands = commands;
        this.probes = new CommandProbes(commands);
        this.jobs = new JobLists(commands);
    }

    @Override
    public String readAll(RecordSink sink) throws SourceException {
        // A round starts with the nodes. The question does not reach the controller.
        String known = release;
        if (known == null || sink.kind() == RecordKind.NODE) {
            known = probes.release();
            release = known;
        }
        if (sink.kind() == RecordKind.JOB) {
            jobs.readAll(sink);
        } else {
            show(sink, List.of());
        }
        return known;
    }

    @Override
    public boolean readOne(RecordSink sink, String id) throws SourceException {
        return sink.kind() == RecordKind.JOB ? jobs.readOne(sink, id) : show(sink, List.of(id));
    }

    @Override
    public AccountedJobs accountedJobs() {
        return new Sacct(commands, probes);
    }

    @Override
    public Policies policies() {
        return new CommandPolicies(commands);
    }

    @Override
    public List<Probe> probes() {
        return probes.all();
    }

    /** scancel asks in a way that the controller refuses cleanly. */
    @Override
    public Optional<Message> cancelRefusal(@Nullable String owner) {
        return Optional.empty();
    }

    @Override
    public Optional<Message> refusal(Feature feature) {
        return Optional.empty();
    }

    @Override
    public boolean holdsAllParts() {
        return true;
    }

    /** A lost link does not end sbatch, and its last request then has Slurm's MessageTimeout. */
    @Override
    public Duration submitInTransit() {
        return SlurmCommands.WRITE_LIMIT.plusSeconds(15);
    }

    @Override
    public Submitted submit(SubmitHpc order, String comment) throws SourceException {
        return Sbatch.submit(commands, order, comment);
    }

    @Override
    public Receipt cancel(Task job, List<Task> relatives) throws SourceException {
        String address = JobAddress.of(job, relatives, true);
        return commands.change(
                        JobArrays.isWaitingRow(job)
                                ? List.of("scancel", "--state=PENDING", address)
                                : List.of("scancel", address))
                .receipt();
    }

    @Override
    public Receipt cancelArray(Task job) throws SourceException {
        return commands.change(List.of("scancel", JobArrays.number(job))).receipt();
    }

    @Override
    public Receipt setHeld(Task job, List<Task> relatives, boolean held) throws SourceException {
        return commands.change(List.of("scontrol", held ? "hold" : "release", JobAddress.of(job, relatives, false)))
                .receipt();
    }

    @Override
    public Receipt requeue(Task job) throws SourceException {
        return commands.change(List.of("scontrol", "requeue", JobAddress.of(job, List.of(), false)))
                .receipt();
    }

    @Override
    public Receipt change(Task job, List<Task> relatives, TaskActions.Change change) throws SourceException {
        List<String> words =
                new ArrayList<>(List.of("scontrol", "update", "JobId=" + JobAddress.of(job, relatives, false)));
        Stream.ofNullable(change.queue()).forEach(queue -> words.add("Partition=" + queue));
        Stream.ofNullable(change.qos()).forEach(qos -> words.add("QOS=" + qos));
        Stream.ofNullable(change.minutes()).forEach(minutes -> words.add("TimeLimit=" + minutes));
        return commands.change(words).receipt();
    }

    @Override
    public Receipt signal(Task job, TaskActions.Signal signal) throws SourceException {
        List<String> words = new ArrayList<>(List.of("scancel", "--signal=" + signal.name()));
        switch (signal.recipients()) {
            case ALL -> words.add("--full");
            case SCRIPT -> words.add("--batch");
            case STEPS -> {}
        }
        words.add(JobAddress.of(job, List.of(), false));
        return commands.change(words).receipt();
    }

    @Override
    public void setNodeState(String node, String state, @Nullable String reason) throws SourceException {
        if (reason == null) {
            update("NodeName=" + node, "State=" + state);
        } else {
            // scontrol takes one quotation mark off each end of a reason.
            update("NodeName=" + node, "State=" + state, "Reason=\"" + reason + "\"");
        }
    }

    @Override
    public void setPartitionState(String partition, String state) throws SourceException {
        update("PartitionName=" + partition, "State=" + state);
    }

    @Override
    public boolean hasScripts() {
        return true;
    }

    @Override
    public Optional<String> script(Task job, boolean listed) throws SourceException {
        return JobScripts.read(commands, job, listed);
    }

    /** The shell belongs to the connection, and closes with it. */
    @Override
    public void close() {}

    private void update(String... settings) throws SourceException {
        Reply reply = commands.change(Stream.concat(Stream.of("scontrol", "update"), Stream.of(settings))
                .toList());
        if (!reply.succeeded()) {
            throw reply.refusal();
        }
    }

    /** Shows the named node or partition, or all. False if Slurm does not know the name. */
    private boolean show(RecordSink sink, List<String> name) throws SourceException {
        List<String> words = Stream.concat(
                        Stream.of(
                                "scontrol",
                                "--all",
                                "--details",
                                "show",
                                sink.kind().singular()),
                        name.stream())
                .toList();
        Reply reply = commands.stream(
                "scontrol",
                SlurmCommands.RUN_WORDS,
                words,
                ShownRecords.expected(sink.kind()),
                lines -> ShownRecords.read(lines, sink, commands.count("scontrol")));
        // It says "not found" on standard output, and every other failure on standard error.
        if (!reply.succeeded() && (name.isEmpty() || !reply.errors().isEmpty())) {
            throw reply.failure();
        }
        return reply.succeeded();
    }
}
