package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small fleets of one site, for what records and judges them. */
public final class Fleets {
    public static final ParticipantRef SITE = ParticipantRef.direct("east");
    private static final List<Origin> ORIGIN = List.of(new Origin("east", ""));

    private Fleets() {}

    /** Four of eight cards are allocated to the tenant "lab", one at full load and one idle being measured. */
    public static FleetBuilder at(Instant now) {
        SourceStatus source = SourceStatusBuilder.builder()
                .name("east")
                .type("slurm")
                .address("east")
                .role(SourceRole.SCHEDULER)
                .state(SourceState.OK)
                .lastGood(now)
                .build();
        return FleetBuilder.builder(Fleet.empty(now))
                .sources(List.of(source))
                .participants(List.of(Participant.named(SITE, "east")
                        .state(ParticipantState.ONLINE)
                        .gpus(Pool.of(8, 4, 4))
                        .origins(ORIGIN)
                        .build()))
                .tenants(List.of(TenantBuilder.builder()
                        .id("lab")
                        .name("lab")
                        .gpus(4L)
                        .origins(ORIGIN)
                        .build()))
                .gpus(Stream.of(100.0, 0.0)
                        .map(load -> GpuBuilder.builder()
                                .key("card" + load)
                                .participant(SITE)
                                .utilizationPercent(load)
                                .owners(List.of(GpuOwner.pod("lab", "pod")))
                                .origins(ORIGIN)
                                .build())
                        .toList());
    }

    public static Node node(NodeState state) {
        return Node.named(SITE, "n1")
                .state(state)
                .since(Instant.EPOCH)
                .reason("Not responding")
                .origins(ORIGIN)
                .build();
    }

    /** That many tasks have just failed, with names that no other instant has. */
    public static Fleet failing(Instant now, int tasks) {
        return at(now).tasks(IntStream.range(0, tasks)
                        .mapToObj(id -> Task.of(now + "/" + id, "" + id, "训练", TaskKind.HPC)
                                .participant(SITE)
                                .tenant("lab")
                                .state(TaskState.FAILED)
                                .ended(now)
                                .exitCode(3L)
                                .elapsedSeconds(90L)
                                .origins(ORIGIN)
                                .build())
                        .toList())
                .build();
    }
}
