package dev.pcmconsole.model.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueLimits;
import dev.pcmconsole.model.site.QueueLimitsBuilder;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    private static final ParticipantRef EAST = ParticipantRef.direct("east");
    private static final Instant NOW = Instant.parse("2026-03-02T08:00:00Z");
    private static final QueueLimits LIMITS = QueueLimitsBuilder.builder()
            .wallSeconds(new Limit(3600))
            .maxNodes(new Limit(2))
            .maxGpusPerJob(new Limit(12))
            .build();
    /** Two nodes with 2 and 3 of 8 cards free, and one that is down. */
    private static final List<Node> NODES = List.of(
            node("a", 2),
            node("b", 3),
            NodeBuilder.builder(node("c", 0)).state(NodeState.DOWN).build());

    private static final Queue GPU = Queue.named(EAST, "gpu")
            .limits(LIMITS)
            .nodes(Pool.of(3, 2, 0))
            .cpus(Pool.of(96, 48, 48))
            .build();
    private static final Room ROOM = new Room(GPU, NODES, false);

    @ParameterizedTest
    @CsvSource({
        "1, 8, 3, 3600, NOW, advice.fit.gpus, 5",
        "2, 8, 4, , NOW, advice.fit.gpus, 5",
        "1, 16, 0, , NOW, advice.fit.cpus, 48",
        "1, 8, 6, , LATER, advice.fit.short, 5",
        "1, 8, 4, , LATER, advice.fit.scattered, ",
        "1, 8, 0, 3601, NEVER, advice.limit.time, PT1H",
        "3, 3, 0, , NEVER, advice.limit.nodes, 2",
        "2, 2, 14, , NEVER, advice.limit.gpus, 12",
        "1, 1, 9, , NEVER, advice.size.gpusPerNode, 8",
        "1, 33, 0, , NEVER, advice.size.cpusPerNode, 32"
    })
    void judgesLimitsThenSizeThenFreeCapacity(
            long nodes, long cpus, long gpus, Long seconds, Fit.Verdict verdict, String key, String figure) {
        Fit fit = Fit.of(new Demand(nodes, cpus, gpus, null, seconds), ROOM);

        assertThat(fit.verdict()).isEqualTo(verdict);
        assertThat(fit.why().key()).isEqualTo(key);
        assertThat(fit.why().arguments().stream().findFirst().map(Object::toString))
                .isEqualTo(Optional.ofNullable(figure));
    }

    @Test
    void whatIsUnknownOrOldIsNeitherRoomNorALimit() {
        Demand demand = new Demand(1, 8L, 1L, null, 60L);
        Room blank = new Room(Queue.named(EAST, "blank").build(), List.of(), false);
        Room partlyListed = new Room(QueueBuilder.builder(GPU).name("part").build(), List.of(node("a", 0)), false);
        Room closed =
                new Room(QueueBuilder.builder(GPU).name("closed").state("DRAIN").build(), NODES, false);

        assertThat(Fit.rank(demand, List.of(closed, blank, partlyListed, new Room(GPU, NODES, true), ROOM)))
                .extracting(fit -> fit.verdict() + " " + fit.why().key())
                .containsExactly(
                        "NOW advice.fit.gpus",
                        "UNKNOWN advice.fit.unknown",
                        "UNKNOWN advice.fit.stale",
                        "UNKNOWN advice.fit.unknown",
                        "NEVER advice.fit.closed");
    }

    @Test
    void namesTheShortageOrLimitBehindAReason() {
        assertThat(why(waiting("Resources").gpus(8L)))
                .isEqualTo(new Wait(
                        Message.of("advice.wait.resources"),
                        Message.of("advice.behind.shortage", Message.of("advice.need.gpus", 8L), "gpu", 5L)));
        assertThat(why(waiting("PartitionTimeLimit").wallSeconds(new Limit(7200)))
                        .inferred())
                .isEqualTo(
                        Message.of("advice.behind.limit", "gpu", Message.of("advice.limit.time", Duration.ofHours(1))));
        assertThat(why(waiting("ReqNodeNotAvail, UnavailableNodes:c")).inferred())
                .isEqualTo(Message.of("advice.behind.nodesAway", 1L, "gpu", 3));
        assertThat(why(waiting("Priority")).inferred()).isEqualTo(Message.of("advice.behind.earlier", 4L, "gpu"));
        assertThat(why(waiting("QOSMaxGRESPerUser")))
                .isEqualTo(new Wait(
                        Message.of("advice.wait.userQuota", Message.of("advice.quota.gpus")),
                        Message.of("advice.behind.usage", 1, "ada", 4L, 6L)));
    }

    @Test
    void blamesNoShortageWhereTheSchedulerNamesAnotherCause() {
        assertThat(why(waiting("Dependency").gpus(8L))).isEqualTo(new Wait(Message.of("advice.wait.dependency"), null));
        assertThat(why(waiting("JobHeldAdmin").held(true).gpus(8L)))
                .isEqualTo(new Wait(Message.of("advice.wait.heldByAdmin"), null));
        assertThat(why(waiting("SomethingNew"))).isEqualTo(new Wait(null, null));
    }

    @Test
    void aFullQueueIsRelievedByAsManyTasksAsFitTogetherElsewhere() {
        Queue full = Queue.named(ParticipantRef.direct("west"), "gpu").build();
        Task pairs = waiting("Resources").cpus(4L).gpus(2L).count(9).build();
        Task tooWide = waiting("Resources").cpus(4L).gpus(4L).build();
        Task unstated = waiting("Resources").cpus(1L).build();

        assertThat(Relief.best(full, List.of(tooWide, pairs, unstated), List.of(ROOM)))
                .contains(new Relief(GPU, 2));
        assertThat(Relief.best(full, List.of(tooWide, unstated), List.of(ROOM))).isEmpty();
        assertThat(Relief.best(full, List.of(pairs), List.of(new Room(GPU, NODES, true))))
                .isEmpty();
        assertThat(Relief.best(GPU, List.of(pairs), List.of(ROOM))).isEmpty();
    }

    private static Wait why(TaskBuilder task) {
        List<Task> others = List.of(
                waiting("Resources").submitted(NOW.minusSeconds(9)).count(4).build(),
                waiting("JobHeldUser").submitted(NOW.minusSeconds(9)).held(true).build(),
                waiting("Priority").submitted(NOW.plusSeconds(9)).build(),
                waiting("").state(TaskState.RUNNING).cpus(4L).gpus(6L).build());
        Fleet fleet = FleetBuilder.builder(Fleet.empty(NOW))
                .queues(List.of(GPU))
                .nodes(NODES)
                .tasks(others)
                .build();
        return Wait.of(task.build(), fleet, Room.of(fleet));
    }

    private static TaskBuilder waiting(String reason) {
        return Task.of("k", "1", "job", TaskKind.HPC)
                .participant(EAST)
                .queue("gpu")
                .user("ada")
                .state(TaskState.PENDING)
                .reason(reason)
                .submitted(NOW);
    }

    private static Node node(String name, long freeGpus) {
        long freeCpus = freeGpus == 0 ? 0 : 24;
        return Node.named(EAST, name)
                .state(NodeState.MIXED)
                .cpus(Pool.of(32, 32 - freeCpus, freeCpus))
                .gpus(Pool.of(8, 8 - freeGpus, freeGpus))
                .queues(List.of("gpu"))
                .build();
    }

    @ParameterizedTest
    @CsvSource({
        "v100, 2, 8, NOW, advice.fit.model",
        "V100, 1, 64, NOW, advice.fit.model",
        "a100, 1, 8, LATER, advice.fit.short",
        "v100, 1, 65, LATER, advice.fit.scattered",
        "a100, 3, 8, NEVER, advice.size.modelPerNode",
        "h100, 1, 8, NEVER, advice.size.noModel",
        "a10, 1, 8, NEVER, advice.size.noModel",
        "v100, 1, 121, NEVER, advice.size.lacks",
        "v100, 1, 513, NEVER, advice.size.memory",
        "v100_32g, 1, 8, UNKNOWN, advice.fit.modelUnknown",
        "'a100, v100', 2, 8, UNKNOWN, advice.fit.modelUnknown"
    })
    void holdsTheModelAndTheMemoryAgainstEachNode(
            String model, long gpus, long gibibytes, Fit.Verdict verdict, String key) {
        Node mixed = NodeBuilder.builder(node("mixed", 2))
                .gpus(Pool.of(4, 2, 2))
                .gpusByModel(Map.of("a100", Pool.of(2, 2, 0), "v100", Pool.of(2, 0, 2)))
                .memory(new Space(128L << 30, 64L << 30, true))
                .reservedMemoryBytes(8L << 30)
                .build();
        Node fat = NodeBuilder.builder(node("fat", 1))
                .gpus(Pool.of(0, 0, 0))
                .memory(new Space(512L << 30, 512L << 30, true))
                .build();
        Room room = new Room(QueueBuilder.builder(GPU).nodes(Pool.of(2, 1, 1)).build(), List.of(mixed, fat), false);

        Fit fit = Fit.of(
                Demand.of(waiting("Resources")
                        .cpus(1L)
                        .gpus(gpus)
                        .gpuModel(model)
                        .memoryBytes(gibibytes << 30)
                        .build()),
                room);

        assertThat(fit.verdict() + " " + fit.why().key()).isEqualTo(verdict + " " + key);
    }

    @ParameterizedTest
    @CsvSource({", UNKNOWN", "NVIDIA A100-SXM4-80GB, NOW", "NVIDIA A1000, NEVER", "'NVIDIA A100, Tesla T4', UNKNOWN"})
    void aNodeWithoutTypesIsJudgedByItsProductName(String product, Fit.Verdict verdict) {
        List<Node> nodes = NODES.stream()
                .map(node -> NodeBuilder.builder(node).gpuModel(product).build())
                .toList();

        assertThat(Fit.of(new Demand(1, 1L, 1L, null, null, "a100", false), new Room(GPU, nodes, false))
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "Resources, false, NOW",
        "Resources, true, UNKNOWN",
        "DependencyNeverSatisfied, false, NEVER",
        "BadConstraints, false, UNKNOWN",
        "QOSMaxCpuPerJobLimit, false, UNKNOWN",
        "QOSMaxCpuPerUserLimit, false, NOW"
    })
    void roomIsNotEnoughForAShareOrAJobThatIsBarredForGood(String reason, boolean share, Fit.Verdict verdict) {
        Task task = waiting(reason).cpus(1L).gpus(0L).sharesGpu(share).build();

        assertThat(Fit.rank(task, List.of(ROOM))).extracting(Fit::verdict).containsExactly(verdict);
    }

    @Test
    void aQueueWhoseTasksAreUnknownFollowsABusyOneAndAClosedOneComesLast() {
        List<Room> rooms = Stream.of(
                        QueueBuilder.builder(GPU).name("a").open(false),
                        QueueBuilder.builder(GPU).name("b").tasksUnknown(true),
                        QueueBuilder.builder(GPU).name("c").pendingTasks(40))
                .map(queue -> new Room(queue.build(), NODES, false))
                .toList();

        assertThat(Fit.rank(new Demand(1, 1L, 0L, null, null), rooms))
                .extracting(fit -> fit.queue().name() + " " + fit.verdict())
                .containsExactly("c NOW", "b NOW", "a NEVER");
    }
}
