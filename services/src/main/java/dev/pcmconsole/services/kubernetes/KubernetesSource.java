package dev.pcmconsole.services.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.logs.PodLogs;
import dev.pcmconsole.services.kubernetes.mirror.ListProblems;
import dev.pcmconsole.services.kubernetes.mirror.Mirror;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.rows.ClusterRows;
import dev.pcmconsole.services.kubernetes.rows.LatestRows;
import dev.pcmconsole.services.kubernetes.rows.NodeRows;
import dev.pcmconsole.services.kubernetes.writes.KubernetesWrites;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.DeletionPlans;
import dev.pcmconsole.services.source.FirstRows;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Previews;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.TerminalCommands;
import dev.pcmconsole.services.source.Writes;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The GPU workloads, queues, nodes and namespaces of one cluster. */
final class KubernetesSource
        implements Source,
                Pushes,
                FirstRows,
                KubernetesReads,
                FullRecords,
                Logs,
                Writes,
                DeletionPlans,
                TerminalCommands {
    private final String name;
    private final List<String> namespaces;
    private final ApiServer server;
    private final Clock clock;
    private final Mirror mirror;
    private final Rounds rounds;
    private final ClusterRows rows;
    private final PodLogs logs;
    private final LatestRows latest;
    private final AtomicBoolean mustReconnect = new AtomicBoolean();
    private final KubernetesWrites writes;

    KubernetesSource(Connection connection, ApiServer server, Clock clock, Redactor redactor) {
        this.server = server;
        this.clock = clock;
        name = connection.name();
        namespaces = connection.list(KubernetesType.NAMESPACES);
        mirror = new Mirror(server, connection, namespaces);
        rounds = new Rounds(server, mirror, connection.refresh());
        rows = new ClusterRows(name);
        latest = new LatestRows(rows);
        logs = new PodLogs(server, connection.timeout());
        writes = new KubernetesWrites(server, clock, redactor::text, latest);
    }

    @Override
    public Report read() throws SourceException {
        if (mustReconnect.getAndSet(false)) {
            rounds.startOver();
        }
        rounds.run(clock.instant());
        Instant now = clock.instant();
        Snapshot cluster = mirror.snapshot();
        ListProblems lacking = mirror.problems();
        ReportBuilder found = rows.addTo(Report.at(now), cluster, now);
        Report report = found.version(rounds.version())
                .participants(List.of(participant()))
                .problems(lacking.problems())
                .notes(Stream.concat(lacking.notes().stream(), NodeRows.uncounted(found.nodes()).stream())
                        .toList())
                .build();
        return latest.keep(report);
    }

    @Override
    public void watch(Runnable changed) {
        writes.watchRights(changed);
        rounds.watch(changed);
    }

    @Override
    public void offerFirstRows(Consumer<Report> listener) {
        mirror.afterEarlyPages(new EarlyRows(participant(), mirror, clock, listener)::afterPage);
    }

    private Participant participant() {
        return Participant.named(ParticipantRef.direct(name), name)
                .type(ParticipantType.AI)
                .state(ParticipantState.ONLINE)
                .origins(List.of(new Origin(name, name)))
                .build();
    }

    @Override
    public boolean secretChanged() {
        return server.kubeconfigChanged();
    }

    @Override
    public void expireCaches() {
        rounds.expire();
        writes.expireRights();
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                new Probe(
                        Message.of("kubernetes.doctor.kubeconfig"),
                        Message.of("kubernetes.doctor.kubeconfig.advice"),
                        server::describe),
                new Probe(
                        Message.of("kubernetes.doctor.server"),
                        Message.of("kubernetes.doctor.server.advice"),
                        () -> Message.of("kubernetes.doctor.version", requireNonNullElse(rounds.askVersion(), ""))));
    }

    /** Nothing polls a connection that is lent to another source, so it notices renewed files here. */
    @Override
    public <T> T get(String path, Map<String, String> query, Http.Reader<T> reader) throws SourceException {
        if (mustReconnect.getAndSet(false) || server.kubeconfigChanged()) {
            server.disconnect();
        }
        return server.get(path, query, reader);
    }

    @Override
    public void reconnect() {
        mustReconnect.set(true);
    }

    @Override
    public List<String> namespaces() {
        return namespaces;
    }

    @Override
    public boolean hasRecords(RowKind kind) {
        return kind == RowKind.SERVING || kind == RowKind.TASKS || kind == RowKind.NODES || kind == RowKind.QUEUES;
    }

    @Override
    public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
        return ObjectFacts.of(server, Ref.of(origin), rows.partsOf(Ref.of(origin)));
    }

    @Override
    public boolean hasLogs(Row row, Origin origin) {
        return row instanceof ServingJob || row instanceof Task;
    }

    @Override
    public List<Choice> logChoices(Row row, Origin origin) throws SourceException {
        return logs.choices(
                latest.own(row, origin) instanceof ServingJob job ? troubledFirst(job) : ((Task) row).pods());
    }

    private static List<String> troubledFirst(ServingJob job) {
        return job.instances().stream()
                .sorted(Comparator.comparing(pod -> pod.ready() || pod.restarts() == 0))
                .map(pod -> job.namespace() + "/" + pod.name())
                .toList();
    }

    @Override
    public Feed openLog(Row row, Origin origin, Choice choice) {
        return logs.open(choice);
    }

    @Override
    public void copyLog(Row row, Origin origin, Choice choice, Writer out) throws SourceException, IOException {
        logs.copy(choice, out);
    }

    @Override
    public List<Capability<?>> capabilities() {
        return writes.capabilities();
    }

    @Override
    public ServingActions.Delete planDeletion(Target target) throws SourceException {
        return writes.planDeletion(target);
    }

    @Override
    public Optional<Previews> previews() {
        return Optional.of(writes);
    }

    @Override
    public List<TerminalCommand> terminalCommands(Row row, Origin origin) {
        return server.kubectlOptions()
                .map(cluster -> PodShells.of(cluster, latest.livePods(row, origin)))
                .orElse(List.of());
    }

    @Override
    public void close() {
        writes.close();
        mirror.stop();
        server.close();
    }
}
