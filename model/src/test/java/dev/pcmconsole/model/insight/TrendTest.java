package dev.pcmconsole.model.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrendTest {
    private static final double GAP = Double.NaN;

    private final Sketch sketch = new Sketch();
    private final Sketch.Feed east = sketch.scheduler("east", null);
    private final Sketch.Feed west = sketch.scheduler("west", null);
    private final List<Census> past = new ArrayList<>();

    TrendTest() {
        east.node(east.own(), "e1").state(NodeState.MIXED).gpus(Pool.of(8, 3, 5));
        east.node(east.own(), "e2").state(NodeState.DOWN).gpus(Pool.of(4, 0, 0));
        west.node(west.own(), "w1").state(NodeState.DRAINING).gpus(Pool.of(2, 2, 0));
        east.task(east.own(), "1", TaskState.RUNNING).tenant("lab").gpus(3L);
        east.task(east.own(), "2", TaskState.PENDING).tenant("lab").count(7);
        west.task(west.own(), "3", TaskState.RUNNING).tenant("ops").gpus(2L);
    }

    private void count(int minutesAgo) {
        past.add(Census.of(sketch.fleet(), Sketch.ago(minutesAgo)).bounded());
    }

    private Trend.Line line(Scope scope, Measure measure) {
        Fleet fleet = sketch.fleet();
        return new Trend(past, fleet, Narrowing.apply(fleet, scope), scope).of(measure);
    }

    private List<Double> values(Scope scope, Measure measure) {
        Series series = line(scope, measure).series();
        return IntStream.range(0, series.size()).mapToObj(series::value).toList();
    }

    @Test
    void thePresentIsKnownWithNoPast() {
        assertThat(Stream.of(
                                Measure.GPUS_ALLOCATED,
                                Measure.GPUS_FREE,
                                Measure.GPUS_UNAVAILABLE,
                                Measure.RUNNING,
                                Measure.PENDING,
                                Measure.NODES_BUSY,
                                Measure.NODES_IDLE,
                                Measure.NODES_CLOSED,
                                Measure.NODES_DOWN,
                                Measure.CORES_ALLOCATED)
                        .map(measure -> line(Scope.ALL, measure).now()))
                .containsExactly(5.0, 5.0, 4.0, 2.0, 7.0, 1.0, 0.0, 1.0, 1.0, GAP);
    }

    @Test
    void aTimeThatNobodyObservedIsAGapAndAnOlderHourIsDropped() {
        count(61);
        count(20);
        count(2);

        assertThat(values(Scope.ALL, Measure.RUNNING)).containsExactly(2.0, GAP, 2.0, 2.0);
    }

    @Test
    void aSourceThatFailedIsAGapAndNotADrop() {
        count(3);
        west.turn(SourceState.UNREACHABLE);
        count(2);
        west.turn(SourceState.OK);
        count(1);

        assertThat(values(Scope.ALL, Measure.GPUS_ALLOCATED)).containsExactly(5.0, GAP, 5.0, 5.0);
        assertThat(values(Scope.ALL, Measure.RUNNING)).containsExactly(2.0, GAP, 2.0, 2.0);
        assertThat(values(Scope.ALL, Measure.NODES_CLOSED)).containsExactly(1.0, GAP, 1.0, 1.0);
        assertThat(values(new Scope(east.own().key(), null), Measure.RUNNING)).containsExactly(1.0, 1.0, 1.0, 1.0);
    }

    @Test
    void aSourceThatFailsNowLeavesTheWholeLineAndItsOwnPastStays() {
        count(1);
        west.turn(SourceState.UNREACHABLE);

        assertThat(values(Scope.ALL, Measure.GPUS_ALLOCATED)).containsExactly(3.0, 3.0);
        assertThat(line(Scope.ALL, Measure.GPUS_ALLOCATED).covered()).isEqualTo(1);
        assertThat(values(new Scope(west.own().key(), null), Measure.RUNNING)).containsExactly(1.0, GAP);
        assertThat(values(new Scope(null, "ops"), Measure.GPUS_HELD)).containsExactly(2.0, GAP);
    }

    @Test
    void aTenantHadNothingBeforeItsFirstTaskAndKeepsThePastOfWorkThatEnded() {
        count(2);
        TaskBuilder visit =
                west.task(west.own(), "4", TaskState.RUNNING).tenant("lab").gpus(1L);
        east.task(east.own(), "5", TaskState.RUNNING).tenant("new");
        count(1);
        visit.tenant("ops");

        assertThat(values(new Scope(null, "lab"), Measure.GPUS_HELD)).containsExactly(3.0, 4.0, 3.0);
        assertThat(values(new Scope(null, "new"), Measure.RUNNING)).containsExactly(0.0, 1.0, 1.0);
        assertThat(line(new Scope(null, "new"), Measure.GPUS_UNSTATED).now()).isEqualTo(1);
    }

    @Test
    void aTenantThatDidNotFitIsUnknownAndNotZero() {
        for (int i = 0; i < Census.MOST_TENANTS; i++) {
            east.task(east.own(), "t" + i, TaskState.PENDING).tenant("t" + i).count(50);
        }
        count(1);

        assertThat(past.get(0).counts()).hasSize(Census.MOST_TENANTS + 2);
        assertThat(values(new Scope(null, "lab"), Measure.PENDING)).containsExactly(GAP, 7.0);
        assertThat(values(new Scope(null, "t9"), Measure.PENDING)).containsExactly(50.0, 50.0);
    }

    @Test
    void whatIsKeptInMemoryIsBounded() {
        List<Census> many = IntStream.range(0, 1000)
                .mapToObj(i -> new Census(Sketch.NOW.minusSeconds(5L * i), Map.of()))
                .toList();

        List<Census> kept = RecentPast.NONE.with(many, List.of(), Sketch.NOW).censuses();

        assertThat(kept).hasSize(RecentPast.MOST_CENSUSES).endsWith(many.get(0));
    }
}
