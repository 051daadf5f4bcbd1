package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardsOnNodesTest {
    private static final List<GpuFault> BROKEN = List.of(new GpuFault(GpuFault.Kind.XID, 79L));

    private final Sketch sketch = new Sketch();
    private final Sketch.Feed lab = sketch.scheduler("lab", null);
    private final Sketch.Feed metrics = sketch.metrics("metrics").claim("lab", Map.of());

    @Test
    void aFaultyCardShowsOnItsNodeAndIsFreeNowhere() {
        lab.queue(lab.own(), "gpu").gpus(Pool.of(6, 0, 6));
        lab.node(lab.own(), "n1")
                .state(NodeState.IDLE)
                .gpus(Pool.of(4, 0, 4))
                .queues(List.of("gpu"))
                .gpusByModel(Map.of("a100", Pool.of(2, 0, 2), "v100", Pool.of(2, 0, 2)));
        lab.node(lab.own(), "n2").gpus(Pool.of(2, 0, 2)).queues(List.of("gpu"));
        metrics.card("a", "n1", null).model("NVIDIA A100").faults(BROKEN);

        Fleet fleet = sketch.fleet();

        assertThat(fleet.nodes())
                .extracting(Node::faultyGpus, Node::gpus)
                .containsExactly(tuple(1L, Pool.of(4, 0, 3)), tuple(null, Pool.of(2, 0, 2)));
        assertThat(fleet.nodes().get(0).gpusByModel())
                .isEqualTo(Map.of("a100", Pool.of(2, 0, 1), "v100", Pool.of(2, 0, 2)));
        assertThat(fleet.queues().get(0).gpus().free()).isEqualTo(5);
        assertThat(fleet.participants().get(0).gpus().free()).isEqualTo(5);

        metrics.turn(SourceState.UNREACHABLE);
        assertThat(sketch.fleet().nodes().get(0).hasFaultyGpus()).isTrue();
    }

    @Test
    void aFaultyCardThatIsHeldOrSetAsideIsNotSubtractedAgain() {
        lab.node(lab.own(), "held").gpus(Pool.of(4, 1, 3));
        lab.node(lab.own(), "aside").gpus(Pool.of(4, 0, 3));
        metrics.card("a", "held", 1.0).faults(BROKEN).owners(List.of(GpuOwner.job("7")));
        metrics.card("b", "aside", 1.0).faults(BROKEN);

        assertThat(sketch.fleet().nodes())
                .extracting(Node::faultyGpus, node -> node.gpus().free())
                .containsExactly(tuple(1L, 3L), tuple(1L, 3L));
    }

    /** Each card is written as its index and the number of its device file. */
    @ParameterizedTest
    @CsvSource({
        "2, 0:0 1:1, 0, 0",
        "2, 0:1 1:0, 0, ''",
        "2, 0:1 1:0, 0 1, 0 1",
        "3, 0:0 1:2 2:1, 0 1, 0",
        "2, 0:0 1:1 2:2 3:3, 0, ''"
    })
    void aSlotNamesAHolderOnlyWhereEveryNumberingAgrees(long counted, String cards, String slots, String held) {
        lab.node(lab.own(), "n1").gpus(new Pool(counted, null, null));
        lab.task(lab.own(), "7", TaskState.RUNNING)
                .gpuSlots(Stream.of(slots.split(" "))
                        .map(slot -> new GpuSlot("n1", Integer.parseInt(slot)))
                        .toList());
        Stream.of(cards.split(" "))
                .forEach(card -> metrics.card(card.substring(0, 1), "n1", 50.0)
                        .index(Integer.valueOf(card.substring(0, 1)))
                        .minorNumber(Integer.valueOf(card.substring(2))));

        assertThat(sketch.fleet().gpus().stream()
                        .filter(card -> !card.owners().isEmpty())
                        .map(Gpu::key)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(held);
    }

    @Test
    void aJobLabelBeatsASlotAndPartitionsVoidTheSlots() {
        lab.task(lab.own(), "7", TaskState.RUNNING).gpuSlots(List.of(new GpuSlot("n1", 0), new GpuSlot("n2", 1)));
        lab.task(lab.own(), "8", TaskState.RUNNING);
        metrics.card("labelled", "n1", 9.0).owners(List.of(GpuOwner.job("8")));
        metrics.card("split", "n2", 9.0).partitions(List.of(new GpuPartition("1", null, null, null, null, List.of())));
        metrics.card("next", "n2", 9.0).index(1);

        assertThat(sketch.fleet().gpus())
                .flatExtracting(Gpu::owners)
                .extracting(GpuOwner::id)
                .containsExactly("8");
    }
}
