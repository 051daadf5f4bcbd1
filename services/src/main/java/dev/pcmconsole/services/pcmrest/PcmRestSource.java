package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.InferenceActions;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.task.EarlierTasks;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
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
import java.util.Set;

/** An open connection to a coordinator's REST interface. */
final class PcmRestSource implements Source, FullRecords, Logs, Writes, AiCatalog {
    private final Coordinator coordinator;
    private final Specs specs;
    private final Accounts accounts;
    private final QueueAssets queues;
    private final Placements placements;
    private final TaskLogs logs;
    private final Recent<String, SubmitAi> submitted = new Recent<>();
    private final List<Capability<?>> capabilities;
    private List<Task> lastTasks = List.of();

    PcmRestSource(Coordinator coordinator, SubmitFormat format) {
        this.coordinator = coordinator;
        RestApi api = coordinator.api();
        specs = new Specs(api);
        accounts = new Accounts(api);
        queues = new QueueAssets(api, coordinator.directory());
        placements = new Placements(api, coordinator.details());
        logs = new TaskLogs(api, coordinator.directory(), coordinator.details());
        Submissions submissions = new Submissions(coordinator);
        ClusterRecords records = new ClusterRecords(api);
        capabilities = List.of(
                new SubmitHpcTask(coordinator, format, submissions),
                new SubmitAiTask(coordinator, submissions, submitted),
                new CancelJob(coordinator),
                new DeleteTask(coordinator),
                new AddCluster(coordinator, records, new Recent<>()),
                new EditCluster(coordinator, records),
                new RemoveCluster(coordinator, records),
                new UploadAlgorithm(coordinator),
                new SwitchInstance<>(
                        coordinator,
                        InferenceActions.Start.class,
                        Route.START_INSTANCE,
                        Set.of(ServingHealth.READY, ServingHealth.STARTING)),
                new SwitchInstance<>(
                        coordinator, InferenceActions.Stop.class, Route.STOP_INSTANCE, Set.of(ServingHealth.STOPPED)));
    }

    @Override
    public Report read() throws SourceException {
        Round round = new Round();
        Directory directory = coordinator.directory();
        TaskWindow window = coordinator.window();
        directory.read(round);
        round.read(Route.TASKS, () -> window.read(round));
        round.requireAnswer();
        round.read(Route.QUEUES, () -> queues.read(round));
        round.read(Route.RESOURCES, () -> specs.read(directory.clusters()));
        round.read(Route.INSTANCES, () -> coordinator.instances().read(round));
        accounts.read(directory.clusters());
        round.read(Route.TASK_DETAILS, () -> placements.read(window));
        Instant now = coordinator.api().now();
        EarlierTasks earlier = new EarlierTasks(lastTasks);
        lastTasks = new TaskRows(directory, window, placements)
                .rows(round).stream()
                        .map(task -> earlier.shareCounting(task, now))
                        .toList();
        return Report.at(now)
                .participants(new ClusterRows(directory, specs, accounts, queues).rows(round))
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
        coordinator.window().expire();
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
        return capabilities;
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
        Listed task = coordinator
                .window()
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
        return submitted.get(taskName);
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
