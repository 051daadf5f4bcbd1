package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.CardGroups;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.gpu.IdleRanking;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.gpu.Provenance;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardChainTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed lab = sketch.scheduler("lab", null);
    private final Sketch.Feed prometheus = sketch.metrics("prometheus").claim("lab", Map.of());

    @Test
    void eachFigureComesFromTheBestLiveSourceAndSaysWhich() {
        Provenance estimate = new Provenance("shares", null, true);
        sketch.metrics("shares")
                .card("a", "n1", 30.0)
                .memoryUsedBytes(5L)
                .provenance(Map.of(GpuMetric.LOAD, estimate, GpuMetric.MEMORY, estimate))
                .owners(List.of(GpuOwner.pod("ml", "fit-0")));
        Sketch.Feed dead = sketch.metrics("dead");
        dead.card("a", "n1", 1.0).powerWatts(99.0).model("L4");
        dead.turn(SourceState.UNREACHABLE);
        prometheus.card("a", "n1", 55.0).exporter("DCGM");
        Gpu card = sketch.fleet().gpus().get(0);
        assertThat(card)
                .extracting(Gpu::utilizationPercent, Gpu::memoryUsedBytes, Gpu::powerWatts, Gpu::model, Gpu::tenants)
                .containsExactly(55.0, 5L, null, "L4", List.of("ml"));
        assertThat(Stream.of(GpuMetric.LOAD, GpuMetric.MEMORY).map(card::provenanceOf))
                .containsExactly(new Provenance("prometheus", "DCGM", false), estimate);
    }

    @Test
    void aPodLeadsToItsTaskAndGivesItItsLoad() {
        lab.task(lab.own(), "7", TaskState.RUNNING).tenant("speech").pods(List.of("ml/fit-0"));
        prometheus.card("a", "n1", 64.0).owners(List.of(GpuOwner.pod("ml", "fit-0"), GpuOwner.pod("other", "fit-0")));
        Fleet fleet = sketch.fleet();
        assertThat(fleet.gpus().get(0).owners())
                .extracting(GpuOwner::id, GpuOwner::task, GpuOwner::tenant)
                .containsExactly(tuple("ml/fit-0", "lab/0", "speech"), tuple("other/fit-0", null, "other"));
        assertThat(fleet.tasks().get(0).gpuLoad()).isEqualTo(64);
    }

    @Test
    void ranksByIdleHoursAndLooksFurtherBackOnlyWhereTheHourIsTooShort() {
        List<Gpu> cards = List.of(
                held("a", "ml/long"),
                held("b", "ml/short"),
                held("c", "ml/short"),
                held("d", "ml/blind"),
                held("e", "ml/short"));
        BiFunction<String, Integer, Double> load = (key, minutesAgo) -> switch (key) {
            case "a" -> minutesAgo > 180 ? 90.0 : 0.0;
            case "d" -> minutesAgo == 5 ? null : 0.0;
            case "e" -> 70.0;
            default -> minutesAgo > 30 ? 90.0 : 1.0;
        };
        sketch.remember("prometheus", ring(cards, 60, load));
        Fleet fleet = sketch.fleet();
        assertThat(IdleRanking.openEnded(fleet)).extracting(Gpu::key).containsExactly("a");
        assertThat(new IdleRanking(fleet, GpuHistory.EMPTY).byHolder())
                .extracting(IdleHold::name, IdleHold::gpuHours, IdleHold::atLeast, IdleHold::held)
                .containsExactly(tuple("ml/long", 1.0, true, 1), tuple("ml/short", 1.0, false, 3));
        IdleRanking longer = new IdleRanking(fleet, new GpuHistory(Map.of("prometheus", ring(cards, 300, load))));
        assertThat(longer.byTenant())
                .extracting(IdleHold::name, IdleHold::gpuHours, IdleHold::atLeast)
                .containsExactly(tuple("ml", 4.0, false));
        prometheus.turn(SourceState.UNREACHABLE);
        assertThat(IdleRanking.idleCards(sketch.fleet())).isEmpty();
    }

    @Test
    void whereNoSchedulerNamesAHolderTheRankingNamesTheUserOfTheProcess() {
        Gpu card = prometheus
                .card("a", "box1", 0.0)
                .memoryUsedBytes(9L << 30)
                .memoryTotalBytes(24L << 30)
                .processes(List.of(new GpuProcess(7L, "games", "python", 9L << 30, Sketch.ago(30))))
                .build();
        FrameRing ring = FrameRing.EMPTY;
        for (int ago = 40; ago >= 0; ago--) {
            ring = ring.add(Sketch.ago(ago), Duration.ofMinutes(1), List.of(card));
        }
        sketch.remember("prometheus", ring);

        assertThat(new IdleRanking(sketch.fleet(), GpuHistory.EMPTY).byHolder())
                .extracting(IdleHold::name, IdleHold::gpuHours)
                .containsExactly(tuple("games", 0.5));
    }

    @Test
    void theRuleSetsBothThresholds() {
        Gpu card = held("a", "ml/slow");
        Map<String, FrameRing> rings = Map.of("prometheus", ring(List.of(card), 10, (key, minutesAgo) -> 12.0));
        assertThat(new GpuHistory(rings, new IdleRule(20, Duration.ofMinutes(10))).idleSince(card, null))
                .isEqualTo(Sketch.ago(10));
        assertThat(new GpuHistory(rings, new IdleRule(12, Duration.ofMinutes(10))).idleSince(card, null))
                .isNull();
        assertThat(new GpuHistory(rings, new IdleRule(20, Duration.ofMinutes(11))).idleSince(card, null))
                .isNull();
    }

    @Test
    void aHoldersLineLeavesOutWhatOthersDidOnItsCard() {
        Gpu card =
                GpuBuilder.builder(held("a", "ml/new")).heldSince(Sketch.ago(2)).build();
        GpuHistory history = new GpuHistory(
                Map.of("prometheus", ring(List.of(card), 10, (key, minutesAgo) -> minutesAgo > 2 ? 99.0 : 10.0)));
        assertThat(history.mean(List.of(card), GpuMetric.LOAD, true).peak()).isEqualTo(10);
    }

    @Test
    void cardsThatAreOnlyCountedGetBlanksOnTheirNodes() {
        lab.node(lab.own(), "n10").gpus(Pool.of(4, 0, 4));
        lab.node(lab.own(), "n2").gpus(Pool.of(2, 0, 2));
        prometheus.card("a", "n2", 1.0);
        Fleet fleet = sketch.fleet();
        assertThat(CardGroups.of(fleet, fleet.gpus(), true).get(0).blocks())
                .extracting(CardGroups.Block::node, CardGroups.Block::size, CardGroups.Block::blanks)
                .containsExactly(tuple("n2", 2, 1), tuple("n10", 4, 4));
    }

    private Gpu held(String key, String pod) {
        return prometheus
                .card(key, "n1", key.equals("e") ? 70.0 : 0.0)
                .owners(List.of(GpuOwner.pod("ml", pod.substring(3))))
                .build();
    }

    private static FrameRing ring(List<Gpu> cards, int minutes, BiFunction<String, Integer, Double> load) {
        CardIndex index = new CardIndex(cards.stream().map(Gpu::key).toList());
        return new FrameRing(IntStream.rangeClosed(0, minutes)
                .mapToObj(i -> {
                    GpuFrame.Builder frame =
                            new GpuFrame.Builder(Sketch.ago(minutes - i), Duration.ofMinutes(1), index);
                    for (Gpu card : cards) {
                        frame.set(
                                index.of(card.key()),
                                GpuMetric.LOAD,
                                requireNonNullElse(load.apply(card.key(), minutes - i), Double.NaN));
                        frame.hold(index.of(card.key()));
                    }
                    return frame.build();
                })
                .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "ml/fit,fit",
        "ml/fit-0,fit",
        "ml/fit-worker-12,fit",
        "ml/fit-x7k2p,fit",
        "ml/fit-6d4cf56db6-x7k2p,fit",
        "ml/fit-big-0,fit-big",
        "ml/fit-large-0,",
        "ml/fit-again,",
        "ml/fitter-0,",
        "ml/twin-0,",
        "ml/ended-0,",
        "ml/placed-0,placed",
        "other/placed-0,",
        "ml/listed-1,"
    })
    void aTaskWithoutPodsIsInferredFromAPodsNameOnlyWhereThatIsUnambiguous(String pod, String expected) {
        Stream.of("fit", "fit-big", "twin", "twin").forEach(this::aiTask);
        aiTask("ended").state(TaskState.SUCCEEDED);
        aiTask("placed").spec(TaskSpecBuilder.builder().namespace("ml").build());
        aiTask("listed").pods(List.of("ml/listed-0"));
        prometheus
                .card("a", "n1", 64.0)
                .owners(List.of(GpuOwner.pod(pod.substring(0, pod.indexOf('/')), pod.substring(pod.indexOf('/') + 1))));

        Fleet fleet = sketch.fleet();

        assertThat(fleet.gpus().get(0).owners())
                .extracting(GpuOwner::name, GpuOwner::inferred)
                .containsExactly(tuple(requireNonNullElse(expected, pod), expected != null));
        assertThat(fleet.tasks())
                .filteredOn(task -> task.gpuLoad() != null && task.gpuLoadInferred())
                .extracting(Task::name)
                .isEqualTo(Stream.ofNullable(expected).toList());
    }

    @Test
    void aCardWhoseMemoryIsTakenIsNotFreeAndIdlesThoughNobodyIsNamed() {
        long gibibyte = 1L << 30;
        GpuBuilder taken = prometheus.card("taken", "n1", 0.0).memoryTotalBytes(140 * gibibyte);
        Gpu empty = prometheus
                .card("empty", "n1", 0.0)
                .memoryUsedBytes(gibibyte / 2)
                .memoryTotalBytes(80 * gibibyte)
                .build();
        FrameRing ring = FrameRing.EMPTY;
        for (int ago = 40; ago >= 0; ago--) {
            ring = ring.add(
                    Sketch.ago(ago),
                    Duration.ofMinutes(1),
                    List.of(
                            empty,
                            taken.memoryUsedBytes(ago > 30 ? 0 : 21 * gibibyte).build()));
        }
        assertThat(sketch.fleet().gpus()).extracting(Gpu::state).containsExactly(GpuState.BUSY, GpuState.FREE);

        sketch.remember("prometheus", ring);

        assertThat(new IdleRanking(sketch.fleet(), GpuHistory.EMPTY).byHolder())
                .extracting(IdleHold::owner, IdleHold::gpuHours)
                .containsExactly(tuple(GpuOwner.UNNAMED, 0.5));
    }

    @Test
    void anInferredOwnerHasItsTasksTenant() {
        aiTask("fit").tenant("platform");
        prometheus.card("a", "n1", 64.0).owners(List.of(GpuOwner.pod("imaging", "fit-0")));

        assertThat(sketch.fleet().gpus().get(0).tenants()).containsExactly("platform");
    }

    private TaskBuilder aiTask(String name) {
        return lab.task(lab.own(), null, TaskState.RUNNING).id(name).name(name).kind(TaskKind.AI);
    }
}
