package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.EarlierTasks;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.logs.TaskLogs;
import dev.pcmconsole.services.pcmrest.logs.WholeTextFeed;
import dev.pcmconsole.services.pcmrest.rows.ClusterAccounts;
import dev.pcmconsole.services.pcmrest.rows.ClusterDirectory;
import dev.pcmconsole.services.pcmrest.rows.ClusterRows;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.pcmrest.rows.Placements;
import dev.pcmconsole.services.pcmrest.rows.QueueAssets;
import dev.pcmconsole.services.pcmrest.rows.ResourceSpecs;
import dev.pcmconsole.services.pcmrest.rows.TaskList;
import dev.pcmconsole.services.pcmrest.rows.TaskRows;
import dev.pcmconsole.services.pcmrest.writes.RestWrites;
import dev.pcmconsole.services.pcmrest.writes.SubmitFormat;
import dev.pcmconsole.services.source.AiCatalog;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.Writes;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An open connection to a coordinator's REST interface. */
final class PcmRestSource implements Source, FullRecords, Logs, Writes, AiCatalog {
    private final Coordinator coordinator;
    private final ResourceSpecs specs;
    private final ClusterAccounts accounts;
    private final QueueAssets queues;
    private final Placements placements;
    private final TaskLogs logs;
    private final RestWrites writes;
    private List<Task> lastTasks = List.of();

    PcmRestSource(Coordinator coordinator, SubmitFormat format) {
        this.coordinator = coordinator;
        RestApi api = coordinator.api();
        specs = new ResourceSpecs(api);
        accounts = new ClusterAccounts(api);
        queues = new QueueAssets(api, coordinator.directory());
        placements = new Placements(api, coordinator.details());
        logs = new TaskLogs(api, coordinator.directory(), coordinator.details());
        writes = new RestWrites(coordinator, format);
    }

    @Override
    public Report read() throws SourceException {
        Round round = new Round();
        ClusterDirectory directory = coordinator.directory();
        TaskList taskList = coordinator.taskList();
        directory.read(round);
        round.read(Route.TASKS, () -> taskList.read(round));
        round.requireAnswer();
        round.read(Route.QUEUES, () -> queues.read(round));
        round.read(Route.RESOURCES, () -> specs.read(directory.clusters(), round));
        round.read(Route.INSTANCES, () -> coordinator.instances().read(round));
        accounts.read(directory.clusters());
        round.read(Route.TASK_DETAILS, () -> placements.read(taskList));
        Instant now = coordinator.api().now();
        EarlierTasks earlier = new EarlierTasks(lastTasks);
        lastTasks = new TaskRows(directory, taskList, placements)
                .rows(round).stream()
                        .map(task -> earlier.shareCounting(task, now))
                        .toList();
        return Report.at(now)
                .participants(new ClusterRows(directory, specs, accounts, queues).rows(round))
                .adapters(directory.adapterRows(round))
                .tenants(queues.tenants(round))
                .queues(queues.rows(round))
                .tasks(lastTasks)
                .serving(coordinator.instances().rows(round))
                .problems(round.problems())
                .notes(round.notes())
                .taskCaveats(round.taskCaveats())
                .build();
    }

    @Override
    public void expireCaches() {
        coordinator.taskList().expire();
        specs.expire();
        accounts.expire();
        placements.expire();
    }

    @Override
    public List<Probe> probes() {
        return new RouteProbes(coordinator, this::read).probes();
    }

    @Override
    public List<Capability<?>> capabilities() {
        return writes.capabilities();
    }

    @Override
    public boolean hasRecords(RowKind kind) {
        return RestRecords.KINDS.contains(kind);
    }

    @Override
    public List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException {
        return new RestRecords(coordinator, queues).of(kind, origin.ref());
    }

    @Override
    public boolean hasLogs(Row row, Origin origin) {
        return row instanceof Task task && (task.kind() == TaskKind.HPC || task.kind() == TaskKind.AI);
    }

    @Override
    public List<Logs.Choice> logChoices(Row row, Origin origin) throws SourceException {
        ListedTask task = coordinator
                .taskList()
                .task(origin.ref())
                .orElseThrow(() -> SourceException.error(Message.of("rest.gone")));
        return logs.choices(task);
    }

    @Override
    public Logs.Feed openLog(Row row, Origin origin, Logs.Choice choice) {
        return new WholeTextFeed(() -> logs.text(origin.ref(), choice));
    }

    @Override
    public void copyLog(Row row, Origin origin, Logs.Choice choice, Writer out) throws SourceException, IOException {
        out.write(logs.text(origin.ref(), choice));
    }

    @Override
    public List<Adapter> adapters() {
        return coordinator.directory().adapters();
    }

    @Override
    public Optional<SubmitAi> submitted(String taskName) {
        return writes.submitted(taskName);
    }

    @Override
    public AiChoices choices(String adapterId) throws SourceException {
        return coordinator.catalog().choices(adapterId);
    }

    @Override
    public List<String> algorithms(String adapterId, Training training) throws SourceException {
        return coordinator.catalog().algorithms(adapterId, training);
    }

    @Override
    public String code(CodeAddress address) throws SourceException {
        return coordinator.catalog().code(address);
    }

    @Override
    public void close() {
        // Its calls end with the HTTP client that it was lent.
    }
}
