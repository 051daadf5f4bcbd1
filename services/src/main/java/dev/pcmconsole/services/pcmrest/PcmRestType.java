package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.SignIn;
import dev.pcmconsole.services.pcmrest.rows.Catalog;
import dev.pcmconsole.services.pcmrest.rows.ClusterDirectory;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.Instances;
import dev.pcmconsole.services.pcmrest.rows.TaskDetails;
import dev.pcmconsole.services.pcmrest.rows.TaskList;
import dev.pcmconsole.services.pcmrest.writes.SubmitFormat;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.net.URL;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The coordinator's REST interface. */
public final class PcmRestType implements SourceType {
    static final Setting URL = Setting.required("url", Setting.Kind.URL, "https://coordinator.example.org");
    static final Setting SUBMIT_FORMAT = Setting.choice(
            "submitFormat",
            Stream.of(SubmitFormat.values()).map(format -> format.setting).toArray(String[]::new));
    static final Setting MAX_TASKS = Setting.optional("maxTasks", Setting.Kind.COUNT, "5000");
    static final Setting TIME_ZONE = Setting.optional("timeZone", Setting.Kind.ZONE, "Asia/Shanghai");

    /** From a cluster's id or name to that of a participant of another coordinator. It arrives as the selector. */
    static final Setting SAME_AS = Setting.optional("sameAs", Setting.Kind.LABELS, "{cluster: participant}");

    private static final Setting ROUTES = new Setting(
            "routes",
            Setting.Kind.ROUTES,
            false,
            "{core/task/list: core/tasks}",
            Stream.of(Route.values()).map(route -> route.path).toList());

    @Override
    public String name() {
        return "pcm-rest";
    }

    @Override
    public SourceRole role() {
        return SourceRole.COORDINATOR;
    }

    @Override
    public Set<RowKind> feeds() {
        // Its GPUs and workers come from the metrics servers that its clusters name.
        return EnumSet.of(
                RowKind.PARTICIPANTS,
                RowKind.ADAPTERS,
                RowKind.TENANTS,
                RowKind.QUEUES,
                RowKind.QUOTAS,
                RowKind.TASKS,
                RowKind.SERVING,
                RowKind.GPUS,
                RowKind.WORKERS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(
                URL,
                SignIn.USER,
                Setting.PASSWORD,
                Setting.TOKEN,
                SignIn.PATH,
                SUBMIT_FORMAT,
                MAX_TASKS,
                SAME_AS,
                TIME_ZONE,
                ROUTES);
    }

    @Override
    public Optional<Message> mistakeIn(Connection connection) {
        boolean password = connection.password() != null;
        if (password && connection.token() != null) {
            return Optional.of(Message.of("rest.signIn.andToken"));
        }
        if (password != connection.text(SignIn.USER).isPresent()) {
            return Optional.of(Message.of("rest.signIn.half"));
        }
        if (password && !SignIn.isPrivate(connection.endpoint(), connection.tunnelled())) {
            return Optional.of(Message.of("rest.signIn.inClear"));
        }
        Set<String> calls = new HashSet<>();
        return Stream.of(Route.values())
                .map(route -> route.method + " " + pathOf(route, connection))
                .filter(call -> !calls.add(call))
                .findFirst()
                .map(call -> Message.of("rest.routes.shared", call))
                .or(() -> readOnAWritesPath(connection).map(path -> Message.of("rest.routes.ofWrite", path)));
    }

    /** Such a read would write in every round, and a write that has moved may still answer at its usual path. */
    private static Optional<String> readOnAWritesPath(Connection connection) {
        List<String> writes = Stream.of(Route.values())
                .filter(route -> !route.reads())
                .flatMap(route -> Stream.of(route.path, pathOf(route, connection)))
                .toList();
        return Stream.concat(
                        Stream.of(Route.values()).filter(Route::reads).map(route -> pathOf(route, connection)),
                        connection.text(SignIn.PATH).map(path -> belowRoot(path.replaceFirst("^/?", "/"))).stream())
                .filter(writes::contains)
                .findFirst();
    }

    private static String pathOf(Route route, Connection connection) {
        return belowRoot(connection.routes().getOrDefault(route.path, route.path));
    }

    private static String belowRoot(String path) {
        return path.replaceFirst("^/(.*/)?pcm/v1/", "");
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        ZoneId zone = ZoneId.of(connection.text(TIME_ZONE).orElse(TIME_ZONE.example()));
        RestApi api = new RestApi(connection, context);
        ClusterDirectory directory = new ClusterDirectory(connection.name(), api, connection.selector());
        TaskList taskList =
                new TaskList(api, zone, connection.count(MAX_TASKS).orElse(Integer.parseInt(MAX_TASKS.example())));
        return new PcmRestSource(
                new Coordinator(
                        api,
                        directory,
                        taskList,
                        new TaskDetails(api, taskList),
                        new Instances(api, directory, zone),
                        new Catalog(api)),
                connection.text(SUBMIT_FORMAT).map(SubmitFormat::of).orElse(SubmitFormat.MARCH_2024));
    }
}
