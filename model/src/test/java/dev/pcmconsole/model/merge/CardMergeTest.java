package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CardMergeTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "east");
    private final ParticipantRef west = hub.participant("2", "west");
    private final Sketch.Feed prometheus = sketch.metrics("prometheus");

    @Test
    void oneUuidIsOneCardHoweverItIsSpeltAndTheLiveSourceWins() {
        prometheus
                .claim("east", Map.of())
                .card(Gpu.keyOf("GPU-AB12"), "n1", 10.0)
                .model("H100");
        prometheus.turn(SourceState.UNREACHABLE);
        sketch.metrics("desk").claim("east", Map.of()).card(Gpu.keyOf("ab12"), "n1", 90.0);

        assertThat(sketch.fleet().gpus()).singleElement().satisfies(card -> {
            assertThat(card)
                    .extracting(Gpu::key, Gpu::utilizationPercent, Gpu::model)
                    .containsExactly("ab12", 90.0, "H100");
            assertThat(card.origins()).extracting(Origin::source).containsExactly("desk", "prometheus");
        });
    }

    @Test
    void capacityIsTheSchedulersElseTheCardsAndNeverBoth() {
        hub.node(east, "e1").gpus(Pool.of(4, 1, 3));
        prometheus.claim("east", Map.of()).card("a", "e1", 80.0);
        Sketch.Feed other = sketch.metrics("other").claim("west", Map.of());
        other.card("b", "w1", 80.0);
        other.card("c", "w1", 0.0);
        other.card("d", "w1", null);

        assertThat(sketch.fleet().participants())
                .extracting(Participant::gpus, Participant::unmeasuredGpus, Participant::gpuLoad)
                .containsExactly(tuple(Pool.of(4, 1, 3), 3L, 80.0), tuple(Pool.of(3, 1, 1), 1L, 40.0));
    }

    @Test
    void aSharedServersCardsGoByNodeNameElseStayUnassigned() {
        hub.node(east, "e1");
        hub.node(west, "w1");
        hub.node(east, "twin");
        hub.node(west, "twin");
        prometheus.claim(east.key(), Map.of()).claim(west.key(), Map.of());
        prometheus.card("a", "E1.cluster.internal", 1.0);
        prometheus.card("b", "w1", 1.0);
        prometheus.card("c", "twin", 1.0);
        prometheus.card("d", "stranger", 1.0);

        assertThat(sketch.fleet().gpus())
                .extracting(Gpu::participantName, Gpu::node)
                .containsExactly(
                        tuple("east", "e1"), tuple("west", "w1"), tuple(null, "twin"), tuple(null, "stranger"));
    }

    @Test
    void aSelectorTakesOnlyTheCardsWithItsLabels() {
        prometheus.claim("east", Map.of("zone", "e")).claim("west", Map.of("zone", "w"));
        prometheus.card("a", "n1", 1.0).labels(Map.of("zone", "w", "job", "dcgm"));
        prometheus.card("b", "n1", 1.0).labels(Map.of("zone", "e"));
        prometheus.card("c", "n1", 1.0).labels(Map.of("zone", "n"));

        assertThat(sketch.fleet().gpus()).extracting(Gpu::participantName).containsExactly("west", "east", null);
    }

    @Test
    void aBareConnectionIsAParticipantOnlyForCardsOnNoKnownNode() {
        hub.node(east, "e1");
        prometheus.claim(null, Map.of()).card("a", "e1", 1.0);
        assertThat(sketch.fleet().participants()).extracting(Participant::name).containsExactly("east", "west");

        prometheus.card("b", "desk", 1.0);
        assertThat(sketch.fleet().gpus()).extracting(Gpu::participantName).containsExactly("east", "prometheus");
    }

    @Test
    void aCardIsTracedToItsTaskOnlyWhileTheAllocationIsCurrent() {
        Sketch.Feed lab = sketch.scheduler("lab", "east");
        lab.task(lab.own(), "7", TaskState.RUNNING).tenant("physics").gpuSlots(List.of(new GpuSlot("e1", 0)));
        prometheus.claim("east", Map.of()).card("a", "e1", 64.0);

        Fleet fleet = sketch.fleet();
        assertThat(fleet.gpus().get(0).owners()).containsExactly(new GpuOwner("7", true, "job-7", "physics", "lab/0"));
        assertThat(fleet.tasks().get(0).gpuLoad()).isEqualTo(64.0);

        lab.turn(SourceState.UNREACHABLE);
        assertThat(sketch.fleet().gpus().get(0).owners()).isEmpty();
    }

    @Test
    void staleCardsGiveNoLoadToTheirParticipantOrNode() {
        hub.node(east, "e1");
        prometheus.claim("east", Map.of()).card("a", "e1", 64.0);
        assertThat(sketch.fleet().nodes().get(0).gpuLoad()).isEqualTo(64.0);

        prometheus.turn(SourceState.ERROR);
        assertThat(sketch.fleet().nodes().get(0).gpuLoad()).isNull();
        assertThat(sketch.fleet().participants().get(0).gpuLoad()).isNull();
    }

    @Test
    void aNodeWithTwoModelsOfCardNamesBoth() {
        Sketch lone = new Sketch();
        Sketch.Feed slurm = lone.scheduler("lone", null);
        slurm.node(slurm.own(), "n1");
        Sketch.Feed exporter = lone.metrics("exporter").claim("lone", Map.of());
        exporter.card("a", "n1", 5.0).model("A100");
        exporter.card("b", "n1", 5.0).index(1).model("V100");

        assertThat(lone.fleet().nodes().get(0).gpuModel()).isEqualTo("A100, V100");
    }
}
