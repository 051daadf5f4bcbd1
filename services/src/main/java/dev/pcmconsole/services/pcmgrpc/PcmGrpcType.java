package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The coordinator's gRPC interface. */
public final class PcmGrpcType implements SourceType {
    static final Setting ADDRESS = Setting.required("address", Setting.Kind.ADDRESS, "coordinator.example.org:2004");
    static final Setting HEARTBEAT_LATE = Setting.optional("heartbeatLate", Setting.Kind.DURATION, "60s");
    static final Setting HEARTBEAT_OFFLINE = Setting.optional("heartbeatOffline", Setting.Kind.DURATION, "3m");
    static final Setting TIME_ZONE = Setting.optional("timeZone", Setting.Kind.ZONE, "Asia/Shanghai");
    static final Setting APP = Setting.optional("app", Setting.Kind.TEXT, "console");

    @Override
    public String name() {
        return "pcm-grpc";
    }

    @Override
    public SourceRole role() {
        return SourceRole.COORDINATOR;
    }

    @Override
    public Set<RowKind> feeds() {
        // Its GPUs and workers come from the metrics servers that its participants name.
        return EnumSet.of(
                RowKind.PARTICIPANTS,
                RowKind.TENANTS,
                RowKind.QUEUES,
                RowKind.QUOTAS,
                RowKind.NODES,
                RowKind.TASKS,
                RowKind.GPUS,
                RowKind.WORKERS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(ADDRESS, HEARTBEAT_LATE, HEARTBEAT_OFFLINE, TIME_ZONE, APP, Setting.TOKEN);
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        Liveness liveness = new Liveness(
                connection.duration(HEARTBEAT_LATE).orElse(Duration.ofSeconds(60)),
                connection.duration(HEARTBEAT_OFFLINE).orElse(Duration.ofMinutes(3)));
        ZoneId zone = ZoneId.of(connection.text(TIME_ZONE).orElse("Asia/Shanghai"));
        return new PcmGrpcSource(
                connection.name(),
                new ChannelOpener(connection, context),
                liveness,
                zone,
                context.clock(),
                context.redactor());
    }
}
