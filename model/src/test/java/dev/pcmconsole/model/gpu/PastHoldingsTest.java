package dev.pcmconsole.model.gpu;

import static dev.pcmconsole.model.Sketch.ago;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PastHoldingsTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed site = sketch.scheduler("campus", null);
    private final Sketch.Feed dcgm = sketch.metrics("dcgm").claim("campus", Map.of());
    private final GpuBuilder first = dcgm.card("u0", "a", 90.0);
    private final GpuBuilder second = dcgm.card("u1", "a", 90.0).index(1);
    private final TaskBuilder task = site.task(site.own(), "7", TaskState.RUNNING)
            .gpus(1L)
            .hosts(List.of("a"))
            .started(ago(30));
    private final PastHoldings holdings = new PastHoldings();

    @BeforeEach
    void node() {
        site.node(site.own(), "a").gpus(Pool.of(2, 1, 1));
    }

    @Test
    void aJobKeepsItsOwnCardForItsOwnRunWhoeverHasItNow() {
        task.gpuSlots(List.of(new GpuSlot("a", 1)));
        observe(20);
        task.state(TaskState.FAILED).ended(ago(15)).gpuSlots(List.of());
        site.task(site.own(), "8", TaskState.RUNNING).started(ago(14)).gpuSlots(List.of(new GpuSlot("a", 1)));
        observe(10);

        assertThat(held()).containsExactly(tuple("u1", ago(30).plusSeconds(30), ago(15), false));
    }

    @Test
    void aPodHasItsCardOnlyWhileItWasSeenOnItWithoutABreak() {
        task.pods(List.of("ml/train-0"));
        List<GpuOwner> own = List.of(GpuOwner.pod("ml", "train-0"));
        first.owners(own);
        observe(25);
        first.owners(List.of(GpuOwner.pod("ml", "other")));
        observe(22);
        first.owners(own);
        observe(20);
        observe(18);
        assertThat(held()).containsExactly(tuple("u0", ago(20), ago(18), false));

        first.owners(List.of(own.get(0), GpuOwner.pod("ml", "other")));
        observe(17);
        task.state(TaskState.FAILED).ended(ago(5));
        observe(1);
        assertThat(held()).containsExactly(tuple("u0", ago(20), ago(17), true));
    }

    @Test
    void aJobThatWasNeverSeenRunningHasKnownCardsOnlyIfItHadThemAll() {
        task.state(TaskState.FAILED).ended(ago(15));
        assertThat(held()).isEmpty();

        task.gpus(2L);
        Instant from = ago(30).plusSeconds(30);
        assertThat(held()).containsExactly(tuple("u0", from, ago(15), false), tuple("u1", from, ago(15), false));
    }

    @Test
    void aRequeuedJobLosesTheCardsOfItsEarlierRun() {
        second.owners(List.of(GpuOwner.job("7")));
        observe(25);
        second.owners(List.of());
        first.owners(List.of(GpuOwner.job("7")));
        task.started(ago(10));
        observe(8);

        assertThat(held()).containsExactly(tuple("u0", ago(10).plusSeconds(30), ago(8), false));
    }

    @Test
    void aTaskThatLeftTheFleetIsForgotten() {
        task.gpuSlots(List.of(new GpuSlot("a", 1)));
        observe(20);
        holdings.observe(Fleet.empty(ago(10)));

        assertThat(held()).isEmpty();
    }

    private void observe(int minutesAgo) {
        holdings.observe(
                FleetBuilder.builder(sketch.fleet()).time(ago(minutesAgo)).build());
    }

    private List<Tuple> held() {
        Fleet fleet = sketch.fleet();
        return holdings.of(fleet.tasks().get(0), fleet).stream()
                .map(held -> tuple(held.card().key(), held.from(), held.to(), held.shared()))
                .toList();
    }
}
