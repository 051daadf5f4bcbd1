package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.KubeContexts;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A Kubernetes cluster, reached through a kubeconfig. */
public final class KubernetesType implements SourceType {
    static final Setting KUBECONFIG = Setting.optional("kubeconfig", Setting.Kind.PATH, "~/.kube/config");
    static final Setting CONTEXT = Setting.optional("context", Setting.Kind.TEXT, "prod");
    static final Setting NAMESPACES = Setting.optional("namespaces", Setting.Kind.NAMES, "[prod, staging]");

    @Override
    public String name() {
        return "kubernetes";
    }

    @Override
    public SourceRole role() {
        return SourceRole.SCHEDULER;
    }

    @Override
    public Set<RowKind> feeds() {
        return EnumSet.of(
                RowKind.PARTICIPANTS,
                RowKind.TENANTS,
                RowKind.NODES,
                RowKind.QUEUES,
                RowKind.QUOTAS,
                RowKind.TASKS,
                RowKind.SERVING);
    }

    @Override
    public List<Setting> settings() {
        return List.of(KUBECONFIG, CONTEXT, NAMESPACES, Setting.PARTICIPANT);
    }

    @Override
    public boolean speaksHttp() {
        return true;
    }

    @Override
    public String place(Connection connection) {
        return connection.text(KUBECONFIG).orElse("kubeconfig")
                + connection.text(CONTEXT).map(name -> " (" + name + ")").orElse("");
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        ApiServer server = new ApiServer(
                connection,
                context,
                kubeconfigs(connection, context.environment()),
                connection.text(CONTEXT).orElse(null));
        return new KubernetesSource(connection, server, context.clock(), context.redactor());
    }

    @Override
    public Suggestions suggest(Map<String, String> environment, List<Connection> configured) {
        KubeContexts files = new KubeContexts();
        List<KubeContexts.Context> contexts = files.all(defaultFiles(environment), homeFile(environment));
        List<Message> problems = files.problems();
        Map<String, KubeContexts.Context> inUse = new LinkedHashMap<>();
        for (Connection connection : configured) {
            files.inUse(
                            kubeconfigs(connection, environment),
                            connection.text(CONTEXT).orElse(null))
                    .ifPresent(context -> inUse.put(connection.name(), context));
        }
        return new Suggestions(
                contexts.stream().map(context -> suggestion(context, inUse)).toList(), problems);
    }

    private Suggestions.Item suggestion(KubeContexts.Context context, Map<String, KubeContexts.Context> inUse) {
        String file = Objects.toString(context.file(), "");
        return new Suggestions.Item(
                context.name(),
                file.isEmpty()
                        ? Message.of("kubernetes.found.merged", context.server())
                        : Message.of("kubernetes.found.in", context.server(), file),
                Draft.EMPTY
                        .withText("name", context.name())
                        .withText("type", name())
                        .withText(KUBECONFIG.key(), file)
                        .withText(CONTEXT.key(), context.name()),
                inUse.entrySet().stream()
                        .filter(used -> used.getValue().sameAs(context))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(null));
    }

    /** In kubectl's order: the given file, else those of {@code KUBECONFIG}, else the one in the home folder. */
    private static List<Path> kubeconfigs(Connection connection, Map<String, String> environment) {
        return connection.path(KUBECONFIG).map(List::of).orElseGet(() -> defaultFiles(environment));
    }

    private static List<Path> defaultFiles(Map<String, String> environment) {
        List<Path> listed = Arrays.stream(
                        environment.getOrDefault("KUBECONFIG", "").split(File.pathSeparator))
                .filter(name -> !name.isBlank())
                .map(Path::of)
                .toList();
        return listed.isEmpty() ? List.of(homeFile(environment)) : listed;
    }

    private static Path homeFile(Map<String, String> environment) {
        return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".kube", "config");
    }
}
