package dev.pcmconsole.model.gpu;

import static dev.pcmconsole.model.gpu.CountedGpu.Allocation.ALLOCATED;
import static dev.pcmconsole.model.gpu.CountedGpu.Allocation.UNALLOCATED;
import static dev.pcmconsole.model.gpu.CountedGpu.Allocation.UNAVAILABLE;
import static dev.pcmconsole.model.gpu.CountedGpu.Allocation.UNHEALTHY;
import static dev.pcmconsole.model.gpu.CountedGpu.Allocation.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GpuAllocationsTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed site = sketch.scheduler("campus", null);

    @Test
    void aSchedulerAloneTellsWhoHoldsWhatButNoIndexAndNoLoad() {
        site.node(site.own(), "a").gpus(Pool.of(4, 3, 1));
        site.node(site.own(), "drained").gpus(Pool.of(2, 1, 0));
        job("7", 2, new GpuSlot("a", 2), new GpuSlot("a", 3)).user("alice");
        job("8", 2, new GpuSlot("a", 0), new GpuSlot("drained", 1));
        site.task(site.own(), "9", TaskState.FAILED).gpus(1L).hosts(List.of("a"));

        assertThat(cells())
                .extracting(CountedGpu::name, CountedGpu::allocation, GpuAllocationsTest::holders)
                .containsExactly(
                        tuple("a", ALLOCATED, "8"),
                        tuple("a", ALLOCATED, "7"),
                        tuple("a", ALLOCATED, "7"),
                        tuple("a", UNALLOCATED, ""),
                        tuple("drained", ALLOCATED, "8"),
                        tuple("drained", UNAVAILABLE, ""));
        assertThat(cells())
                .allMatch(cell -> cell.card().index() == null && !cell.card().measured())
                .extracting(CountedGpu::key)
                .doesNotHaveDuplicates();
        assertThat(sketch.fleet().gpus()).isEmpty();
        assertThat(GpuHolder.of(sketch.fleet()))
                .extracting(GpuHolder::name, GpuHolder::user, GpuHolder::gpus)
                .containsExactly(tuple("job-7", "alice", 2.0), tuple("job-8", null, 2.0));
    }

    @Test
    void aJobOnSeveralNodesIsNotSpreadOverThemByGuess() {
        site.node(site.own(), "a").gpus(Pool.of(2, 2, 0));
        site.task(site.own(), "7", TaskState.RUNNING).gpus(3L).hosts(List.of("a", "b"));
        site.task(site.own(), "8", TaskState.RUNNING).gpus(1L).hosts(List.of("a"));

        assertThat(cells()).extracting(GpuAllocationsTest::holders).containsExactly("8", "");
    }

    @Test
    void podsAreTracedToTheirTasksAndShareACard() {
        site.node(site.own(), "a")
                .gpus(Pool.of(4, 2, 1))
                .cards(new NodeCards(
                        true,
                        2.0,
                        1,
                        null,
                        null,
                        List.of(
                                new NodeCards.Holder("ml/train-0", 1, 0, 0, List.of()),
                                new NodeCards.Holder("ml/x", 0.5, 8, 0, List.of("3")),
                                new NodeCards.Holder("ml/y", 0.25, 4, 0, List.of("3")))));
        site.task(site.own(), "train", TaskState.PENDING).pods(List.of("ml/train-0"));

        assertThat(cells())
                .extracting(CountedGpu::allocation, GpuAllocationsTest::holders)
                .containsExactly(
                        tuple(ALLOCATED, "ml/train-0"),
                        tuple(ALLOCATED, "ml/x ml/y"),
                        tuple(UNALLOCATED, ""),
                        tuple(UNHEALTHY, ""));
        assertThat(GpuHolder.of(sketch.fleet()))
                .extracting(GpuHolder::name, GpuHolder::gpus)
                .containsExactlyInAnyOrder(tuple("job-train", 1.0), tuple("ml/x", 0.5), tuple("ml/y", 0.25));
    }

    @Test
    void whatTheCountsDoNotSettleIsUnknownAndNeverFree() {
        site.node(site.own(), "hidden").gpus(new Pool(1L, null, null));
        site.node(site.own(), "partly").gpus(Pool.of(2, 1, 1));
        sketch.metrics("dcgm").claim("campus", Map.of()).card("u1", "partly", 50.0);

        assertThat(cells())
                .extracting(CountedGpu::name, CountedGpu::allocation)
                .containsExactly(tuple("hidden", UNKNOWN), tuple("partly", UNKNOWN));
    }

    private TaskBuilder job(String id, long gpus, GpuSlot... slots) {
        return site.task(site.own(), id, TaskState.RUNNING)
                .gpus(gpus)
                .gpuSlots(List.of(slots))
                .hosts(Stream.of(slots).map(GpuSlot::node).distinct().toList());
    }

    private List<CountedGpu> cells() {
        Fleet fleet = sketch.fleet();
        return CardGroups.of(fleet, fleet.gpus(), true).stream()
                .flatMap(section -> new GpuAllocations(fleet).blanksOf(section).stream())
                .flatMap(List::stream)
                .toList();
    }

    private static String holders(CountedGpu cell) {
        return cell.card().owners().stream().map(GpuOwner::id).collect(Collectors.joining(" "));
    }
}
