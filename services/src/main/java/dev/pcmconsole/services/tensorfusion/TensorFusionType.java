package dev.pcmconsole.services.tensorfusion;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.net.URL;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** TensorFusion's hypervisors: one by its URL, or all that a Kubernetes connection can find. */
public final class TensorFusionType implements SourceType {
    static final Setting URL = Setting.optional("url", Setting.Kind.URL, "http://gpu-node-1:8000");
    static final Setting NODE = Setting.optional("node", Setting.Kind.TEXT, "gpu-node-1");
    static final Setting KUBERNETES = Setting.optional("kubernetes", Setting.Kind.TEXT, "inference");
    static final Setting NAMESPACE = Setting.optional("namespace", Setting.Kind.TEXT, "tensor-fusion-sys");
    static final Setting GREPTIME = Setting.optional("greptimeUrl", Setting.Kind.URL, "http://greptimedb:4000");
    static final Setting GREPTIME_USER = Setting.optional("greptimeUser", Setting.Kind.TEXT, "ops");

    @Override
    public String name() {
        return "tensorfusion";
    }

    @Override
    public SourceRole role() {
        return SourceRole.METRICS;
    }

    @Override
    public Set<RowKind> feeds() {
        return EnumSet.of(RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.GPUS, RowKind.WORKERS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(URL, NODE, KUBERNETES, NAMESPACE, GREPTIME, GREPTIME_USER, Setting.TOKEN, Setting.PARTICIPANT);
    }

    @Override
    public Optional<Message> mistakeIn(Connection connection) {
        return (connection.url() == null) == connection.text(KUBERNETES).isEmpty()
                ? Optional.of(Message.of("tensorfusion.urlOrKubernetes"))
                : Optional.empty();
    }

    @Override
    public String place(Connection connection) {
        return connection.text(KUBERNETES).orElse("");
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        HypervisorFinder finder = connection.url() == null
                ? new ClusterFinder(connection, context.clusters())
                : HypervisorFinder.direct(connection, context.http());
        return connection.text(GREPTIME).isEmpty()
                ? new TensorFusionSource(connection.name(), finder, null, context.clock())
                : new TensorFusionSource.WithPast(
                        connection.name(), finder, new Greptime(connection, context), context.clock());
    }
}
