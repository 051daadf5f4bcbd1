package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.Writes;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a cluster's nodes, partitions and jobs, each list whole and in one call. */
final class SlurmSource implements Source, FullRecords, Writes, Logs {
    private static final Duration PARTITIONS_LAST = Duration.ofMinutes(2);

    private final String name;
    private final SourceContext context;
    private final SlurmApi api;
    private final JobLogs logs;
    private final List<Capability<?>> capabilities;
    private final Departures departures = new Departures();
    private @Nullable KnownPartitions partitions;
    private List<Task> lastJobs = List.of();
    private volatile Map<String, String> leaders = Map.of();

    /** The partitions, and the names that the nodes had for them at that time. */
    private record KnownPartitions(RecordList<Queue> list, Set<String> namedByNodes, Instant read) {}

    SlurmSource(Connection connection, SourceContext context) {
        this.name = connection.name();
        this.context = context;
        this.api = new SlurmApi(connection, context);
        Clock clock = context.clock();
        Sender sender = new Sender(api, context);
        this.logs = new JobLogs(connection, api, clock);
        this.capabilities = List.of(
                new SubmitJob(api, sender, clock),
                new ChangeJob<>(TaskActions.Cancel.class, JobChange.CANCEL, api, sender, clock, () -> leaders),
                new ChangeJob<>(TaskActions.Hold.class, JobChange.HOLD, api, sender, clock, () -> leaders),
                new ChangeJob<>(TaskActions.Release.class, JobChange.RELEASE, api, sender, clock, () -> leaders),
                new ChangeNode<>(NodeActions.Drain.class, drain -> Optional.of(drain.reason()), api, sender),
                new ChangeNode<>(NodeActions.Resume.class, resume -> Optional.empty(), api, sender));
    }

    @Override
    public Report read() throws SourceException {
        RecordList<Machine> nodes = new NodeMapper(name).list();
        api.read(nodes, "nodes");
        Map<String, List<Machine>> members = Partitions.members(nodes.rows());
        RecordList<Queue> queues = partitions(members.keySet());
        JobMapper mapper = new JobMapper(name, context.clock(), lastJobs);
        RecordList<Task> jobs = mapper.list();
        Answer answer = api.read(jobs, "jobs");
        lastJobs = jobs.rows();
        leaders = mapper.leaders();

        Instant now = context.clock().instant();
        return Report.at(now)
                .version(answer.release())
                .participants(List.of(participant()))
                .nodes(nodes.rows().stream().map(Machine::node).toList())
                .queues(queues.rows().stream()
                        .map(queue -> Partitions.withCapacity(queue, members.getOrDefault(queue.name(), List.of())))
                        .toList())
                .tasks(departures.withGone(lastJobs, mapper.continuing(), now))
                .problems(Stream.of(nodes.problem(), queues.problem(), jobs.problem())
                        .flatMap(Optional::stream)
                        .toList())
                .notes(mapper.repeats().stream().toList())
                .build();
    }

    @Override
    public void expireCaches() {
        partitions = null;
    }

    @Override
    public List<Probe> probes() {
        return new SlurmProbes(name, api, context).all();
    }

    @Override
    public boolean hasRecords(RowKind kind) {
        return RecordLookup.covers(kind);
    }

    @Override
    public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
        return RecordLookup.fetch(api, kind, origin.ref());
    }

    @Override
    public List<Capability<?>> capabilities() {
        return capabilities;
    }

    @Override
    public boolean hasLogs(Row row, Origin origin) {
        return row instanceof Task;
    }

    @Override
    public List<Choice> logChoices(Row row, Origin origin) throws SourceException {
        return logs.choices((Task) row, origin);
    }

    @Override
    public Feed openLog(Row row, Origin origin, Choice choice) throws SourceException {
        return new OutputFeed(logs.file(choice));
    }

    @Override
    public void copyLog(Row row, Origin origin, Choice choice, Writer out) throws SourceException, IOException {
        logs.file(choice).copyTo(out);
    }

    @Override
    public void close() {
        context.http().close();
    }

    /** Partitions seldom change, so they are read again only after a while, or when the nodes name others. */
    private RecordList<Queue> partitions(Set<String> namedByNodes) throws SourceException {
        Instant now = context.clock().instant();
        KnownPartitions known = partitions;
        if (known == null
                || !known.namedByNodes().equals(namedByNodes)
                || Duration.between(known.read(), now).abs().compareTo(PARTITIONS_LAST) >= 0) {
            RecordList<Queue> list = Partitions.list(name);
            api.read(list, "partitions");
            known = new KnownPartitions(list, Set.copyOf(namedByNodes), now);
            partitions = known;
        }
        return known.list();
    }

    private Participant participant() {
        return Participant.named(ParticipantRef.direct(name), name)
                .type(ParticipantType.HPC)
                .state(ParticipantState.ONLINE)
                .origins(List.of(new Origin(name, name)))
                .build();
    }
}
