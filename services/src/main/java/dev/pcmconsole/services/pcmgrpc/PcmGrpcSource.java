package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.Writes;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An open connection to a coordinator. */
final class PcmGrpcSource implements Source, FullRecords, Writes {
    private static final Set<RowKind> WITH_RECORDS =
            Set.of(RowKind.PARTICIPANTS, RowKind.NODES, RowKind.QUEUES, RowKind.TASKS);

    private final ChannelOpener channels;
    private final Directory directory;
    private final TaskRows taskRows;
    private final TaskLists taskLists;
    private final Clock clock;
    private final List<Capability<?>> capabilities;
    private volatile Map<Long, Site> sites = Map.of();

    PcmGrpcSource(String name, ChannelOpener channels, Liveness liveness, ZoneId zone, Clock clock, Redactor redactor) {
        this.channels = channels;
        this.directory = new Directory(name, liveness, clock);
        this.taskRows = new TaskRows(zone, redactor);
        this.taskLists = new TaskLists(taskRows, clock);
        this.clock = clock;
        this.capabilities = List.of(
                new RegisterTenant(channels),
                new RegisterParticipant(channels),
                new EditParticipant(channels, () -> sites));
    }

    @Override
    public Report read() throws SourceException {
        return channels.call(this::round);
    }

    private Report round(ReadRpcs rpcs) throws SourceException {
        Findings findings = new Findings();
        Directory.Contents contents = directory.read(rpcs, findings);
        sites = contents.sites();
        List<Participant> participants = new ArrayList<>();
        List<Node> nodes = new ArrayList<>();
        List<Queue> queues = new ArrayList<>();
        for (Site site : contents.sites().values()) {
            participants.add(ParticipantRows.of(site));
            nodes.addAll(NodeRows.of(site, findings));
            queues.addAll(QueueRows.of(site, findings));
        }
        List<Task> tasks = taskLists.read(rpcs, contents.sites(), findings);
        return Report.at(clock.instant())
                .participants(participants)
                .tenants(contents.tenants())
                .nodes(nodes)
                .queues(queues)
                .tasks(tasks)
                .problems(findings.problems())
                .notes(findings.notes())
                .build();
    }

    @Override
    public boolean hasRecords(RowKind kind) {
        return WITH_RECORDS.contains(kind);
    }

    /** Only a task's record is fetched. No rpc returns a single participant, so the others are the last round's. */
    @Override
    public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
        // A task's reference is its key, which begins with the connection's name, so that the two share one string.
        String[] ref = origin.ref()
                .substring(kind == RowKind.TASKS ? origin.ref().indexOf('/') + 1 : 0)
                .split("/", 2);
        Long id = WireValues.count(ref[0]);
        Site site = id == null ? null : sites.get(id);
        String part = ref[ref.length - 1];
        List<Fact> facts = site == null
                ? List.of()
                : switch (kind) {
                    case PARTICIPANTS -> RecordFacts.participant(site);
                    case NODES -> RecordFacts.node(site, part);
                    case QUEUES -> RecordFacts.queue(site, part);
                    case TASKS -> taskRecord(site, origin);
                    default -> List.of();
                };
        if (facts.isEmpty()) {
            throw SourceException.error(Message.of("grpc.recordGone"));
        }
        return facts;
    }

    private List<Fact> taskRecord(Site site, Origin origin) throws SourceException {
        InfoListResp reply = channels.call(rpcs -> rpcs.tasks(site.id()));
        return taskRows.of(site, reply, taskLists.latest(site), new Findings()).stream()
                .filter(entry -> entry.row().origins().get(0).ref().equals(origin.ref()))
                .findFirst()
                .map(entry -> RecordFacts.of(entry.record()))
                .orElse(List.of());
    }

    @Override
    public List<Probe> probes() {
        return CoordinatorProbes.of(channels);
    }

    @Override
    public List<Capability<?>> capabilities() {
        return capabilities;
    }

    @Override
    public void close() {
        channels.close();
    }
}
