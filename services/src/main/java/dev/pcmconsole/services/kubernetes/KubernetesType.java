package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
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
        return EnumSet.of(RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.NODES, RowKind.TASKS, RowKind.SERVING);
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
        return new KubernetesSource(connection, server, context.clock());
    }

    /** In kubectl's order: the given file, else those of {@code KUBECONFIG}, else the one in the home folder. */
    private static List<Path> kubeconfigs(Connection connection, Map<String, String> environment) {
        List<Path> listed = Arrays.stream(
                        environment.getOrDefault("KUBECONFIG", "").split(File.pathSeparator))
                .filter(name -> !name.isBlank())
                .map(Path::of)
                .toList();
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return connection
                .path(KUBECONFIG)
                .map(List::of)
                .orElse(listed.isEmpty() ? List.of(Path.of(home, ".kube", "config")) : listed);
    }
}
