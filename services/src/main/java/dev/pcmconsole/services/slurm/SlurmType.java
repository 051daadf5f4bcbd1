package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.slurm.rest.RestTransport;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A Slurm cluster, reached through slurmrestd. */
public final class SlurmType implements SourceType {

    private static final Setting LOGS =
            Setting.optional("logs", Setting.Kind.LOGS, "{mount: {remote: /scratch, local: /mnt/scratch}}");

    @Override
    public String name() {
        return "slurm";
    }

    @Override
    public SourceRole role() {
        return SourceRole.SCHEDULER;
    }

    @Override
    public Set<RowKind> feeds() {
        // It has no rows of GPUs, but tells who holds the cards that a metrics source measures.
        return EnumSet.of(
                RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.QUEUES, RowKind.NODES, RowKind.TASKS, RowKind.GPUS);
    }

    /** slurmrestd caches nothing, so every call competes with scheduling for the controller's locks. */
    @Override
    public Duration defaultRefresh() {
        return Duration.ofSeconds(30);
    }

    @Override
    public List<Setting> settings() {
        return List.of(
                RestTransport.URL,
                RestTransport.USER,
                Setting.TOKEN,
                Setting.PARTICIPANT,
                LOGS,
                RestTransport.SLURM_USER);
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        return new SlurmSource(connection, new RestTransport(connection, context), context.clock());
    }
}
