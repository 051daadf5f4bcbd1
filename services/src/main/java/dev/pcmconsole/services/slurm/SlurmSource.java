package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.slurm.ledger.SlurmLedger;
import dev.pcmconsole.services.slurm.limits.SiteLimits;
import dev.pcmconsole.services.slurm.logs.JobLogs;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.rows.FullRecord;
import dev.pcmconsole.services.slurm.rows.GoneJobs;
import dev.pcmconsole.services.slurm.rows.JobMapper;
import dev.pcmconsole.services.slurm.rows.NodeMapper;
import dev.pcmconsole.services.slurm.rows.PartitionMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.slurm.writes.SlurmWrites;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Priorities;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Scripts;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.TerminalCommands;
import dev.pcmconsole.services.source.Writes;
import dev.pcmconsole.services.ssh.Shell;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a cluster's nodes, partitions and jobs, each list whole and in one call. */
final class SlurmSource
        implements Source, Accounting, FullRecords, Writes, Logs, Priorities, Scripts, TerminalCommands {
    private final String name;
    private final Clock clock;
    private final Transport transport;
    private final JobLogs logs;
    private final List<String> logIn;
    private final List<Capability<?>> capabilities;
    private final Lock accountingTurn = new ReentrantLock(true);
    private final SiteLimits limits;
    private final GoneJobs goneJobs = new GoneJobs();
    private final Partitions partitions;
    private List<Task> lastJobs = List.of();
    private volatile Map<String, String> firstParts = Map.of();

    SlurmSource(Connection connection, Transport transport, @Nullable Shell shell, Clock clock) {
        this.logIn = Optional.ofNullable(shell).flatMap(Shell::logInCommand).orElse(List.of());
        this.name = connection.name();
        this.transport = transport;
        this.clock = clock;
        this.logs = new JobLogs(connection, transport, shell, clock);
        this.limits = new SiteLimits(name, transport.policies());
        this.partitions = new Partitions(name, transport, clock);
        this.capabilities = SlurmWrites.over(transport, clock, () -> firstParts, partitions::expire);
    }

    @Override
    public Report read() throws SourceException {
        RecordList<NodeMapper.Mapped> nodes = new NodeMapper(name).list();
        transport.readAll(nodes);
        Map<String, List<NodeMapper.Mapped>> members = PartitionMapper.members(nodes.rows());
        Partitions.Known queues = partitions.current(members.keySet());
        JobMapper mapper = new JobMapper(name, clock, lastJobs);
        RecordList<Task> jobs = mapper.list();
        String release = transport.readAll(jobs);
        lastJobs = jobs.rows();
        firstParts = mapper.firstParts();

        Instant now = clock.instant();
        Report report = Report.at(now)
                .version(release)
                .participants(List.of(participant()))
                .nodes(nodes.rows().stream().map(NodeMapper.Mapped::node).toList())
                .queues(queues.rows().stream()
                        .map(queue ->
                                PartitionMapper.withCapacity(queue, members.getOrDefault(queue.name(), List.of())))
                        .toList())
                .tasks(goneJobs.withGone(lastJobs, mapper.continuing(), now))
                .problems(Stream.of(nodes.problem(), queues.problem(), jobs.problem())
                        .flatMap(Optional::stream)
                        .toList())
                .notes(mapper.repeats().stream().toList())
                .build();
        return limits.addTo(
                report,
                new SiteLimits.Jobs(lastJobs, mapper.requests(), jobs.problem().isPresent(), queues.qos()));
    }

    @Override
    public void expireCaches() {
        partitions.expire();
        limits.expire();
    }

    @Override
    public List<Probe> probes() {
        List<Probe> probes = new ArrayList<>(transport.probes());
        probes.add(listProbe(Message.of("slurm.probe.nodes"), () -> new NodeMapper(name).list()));
        probes.add(listProbe(Message.of("slurm.probe.partitions"), () -> PartitionMapper.list(name)));
        probes.add(listProbe(Message.of("slurm.probe.jobs"), () -> new JobMapper(name, clock).list()));
        return probes;
    }

    @Override
    public Optional<Ledger> ledger() throws SourceException {
        return SlurmLedger.open(name, transport.accountedJobs(), accountingTurn);
    }

    @Override
    public boolean hasRecords(RowKind kind) {
        return FullRecord.covers(kind);
    }

    @Override
    public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
        return FullRecord.fetch(transport, kind, origin.ref());
    }

    @Override
    public List<Capability<?>> capabilities() {
        return capabilities;
    }

    @Override
    public boolean hasLogs(Row row, Origin origin) {
        return logs.hasLogs(row, origin);
    }

    @Override
    public List<Choice> logChoices(Row row, Origin origin) throws SourceException {
        return logs.logChoices(row, origin);
    }

    @Override
    public Feed openLog(Row row, Origin origin, Choice choice) throws SourceException {
        return logs.openLog(row, origin, choice);
    }

    @Override
    public void copyLog(Row row, Origin origin, Choice choice, Writer out) throws SourceException, IOException {
        logs.copyLog(row, origin, choice, out);
    }

    @Override
    public boolean hasPriorityParts() {
        return transport.policies().hasPriorityParts();
    }

    @Override
    public List<PriorityParts> priorityParts(Origin task) throws SourceException {
        return transport.policies().priorityParts(task.ref());
    }

    @Override
    public boolean hasScripts() {
        return transport.hasScripts();
    }

    @Override
    public Optional<String> script(Task task, Origin origin) throws SourceException {
        return transport.script(
                task, CurrentJob.read(transport, clock, task, origin).task() != null);
    }

    @Override
    public List<TerminalCommand> terminalCommands(Row row, Origin origin) {
        return LoginNode.commands(logIn, row);
    }

    @Override
    public void close() {
        transport.close();
    }

    private Probe listProbe(Message title, Supplier<RecordList<?>> newList) {
        return new Probe(title, Message.of("slurm.probe.list.advice"), () -> {
            RecordList<?> list = newList.get();
            transport.readAll(list);
            Optional<Message> problem = list.problem();
            if (problem.isPresent()) {
                throw new SourceException(SourceState.PARTIAL, problem.get());
            }
            return Message.of("slurm.probe.list.read", list.rows().size());
        });
    }

    private Participant participant() {
        return Participant.named(ParticipantRef.direct(name), name)
                .type(ParticipantType.HPC)
                .state(ParticipantState.ONLINE)
                .origins(List.of(new Origin(name, name)))
                .build();
    }
}
