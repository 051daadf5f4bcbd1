package dev.pcmconsole.model.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.event.Changes;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeadersTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed site = sketch.scheduler("east", null);

    private TaskBuilder task(String id, TaskState state, String user) {
        return site.task(site.own(), id, state).user(user).tenant("lab");
    }

    private Leaders leaders() {
        return Leaders.of(sketch.fleet(), Scope.ALL, List.of(), 10);
    }

    @Test
    void holdersRankByGpusThenCoresAndEachFilterLeavesExactlyItsTasks() throws FilterException {
        task("1", TaskState.RUNNING, "ann").gpus(0L).cpus(64L);
        task("2", TaskState.RUNNING, "bo li").gpus(2L).cpus(2L);
        task("3", TaskState.SUSPENDED, "bo li").cpus(2L);
        task("4", TaskState.RUNNING, null).gpus(1L);
        task("5", TaskState.RUNNING, null).tenant(null).gpus(0L).cpus(1L);

        List<Leaders.Holding> holdings = leaders().holdings();

        assertThat(holdings)
                .extracting(one -> one.owner().name(), Leaders.Holding::gpus, Leaders.Holding::gpusAtLeast)
                .containsExactly(
                        tuple("bo li", 2.0, true),
                        tuple("lab", 1.0, false),
                        tuple("ann", 0.0, false),
                        tuple(null, 0.0, false));
        for (Leaders.Holding one : holdings) {
            Filter<Task> filter =
                    Filter.parse(one.owner().filter(), WorkSchemas.TASKS, Clock.fixed(Sketch.NOW, ZoneOffset.UTC));
            assertThat(sketch.fleet().tasks().stream().filter(filter).count()).isEqualTo(one.rows());
        }
    }

    @Test
    void aTaskThatStatesNoGpusHoldsAtLeastTheCardsThatAreSeenToBeItsOwn() {
        task("1", TaskState.RUNNING, "ann");
        Fleet fleet = sketch.fleet();
        Task task = fleet.tasks().get(0);
        Gpu card = GpuBuilder.builder()
                .key("a")
                .owners(List.of(new GpuOwner("1", false, "train", "lab", task.key(), null, true)))
                .origins(task.origins())
                .build();

        assertThat(Leaders.of(FleetBuilder.builder(fleet).gpus(List.of(card)).build(), Scope.ALL, List.of(), 10)
                        .holdings())
                .extracting(Leaders.Holding::gpus, Leaders.Holding::gpusAtLeast)
                .containsExactly(tuple(1.0, true));
    }

    @Test
    void eachUserWaitsOnceWithTheOldestTaskThatIsNotHeld() {
        task("1", TaskState.PENDING, "ann").submitted(Sketch.ago(900)).held(true);
        task("2", TaskState.PENDING, "ann").submitted(Sketch.ago(5)).count(20);
        task("3", TaskState.PENDING, "ann").submitted(Sketch.ago(30));
        task("4", TaskState.PENDING, "bo").submitted(Sketch.ago(60));

        assertThat(leaders().waiting())
                .extracting(one -> one.oldest().id(), Leaders.Waiting::tasks)
                .containsExactly(tuple("4", 1L), tuple("3", 21L));
        assertThat(Leaders.of(sketch.fleet(), Scope.ALL, List.of(), 1).waiting())
                .extracting(one -> one.oldest().id())
                .containsExactly("4");
    }

    @Test
    void staleWorkNeitherHoldsNorWaitsButItsFailuresHappened() {
        task("1", TaskState.RUNNING, "ann").gpus(1L);
        task("2", TaskState.PENDING, "ann").submitted(Sketch.ago(30));
        task("3", TaskState.FAILED, "ann").ended(Sketch.ago(9));
        site.turn(SourceState.UNREACHABLE);

        assertThat(leaders().holdings()).isEmpty();
        assertThat(leaders().waiting()).isEmpty();
        assertThat(leaders().failures()).hasSize(1);
    }

    @Test
    void failuresOfOneNameShareALineAndOutlastTheSchedulersMemory() {
        task("1", TaskState.FAILED, "ann").name("train").ended(Sketch.ago(3));
        task("2", TaskState.FAILED, "ann").name("train").ended(Sketch.ago(2));
        task("3", TaskState.FAILED, "ann").name("old").ended(Sketch.ago(25 * 60));
        task("4", TaskState.FAILED, "ann").name("eval").ended(Sketch.ago(1));
        task("5", TaskState.SUCCEEDED, "ann").ended(Sketch.ago(1));
        Fleet fleet = sketch.fleet();
        List<Event> recorded = RecentPast.NONE
                .with(List.of(), new Changes().in(fleet), Sketch.NOW)
                .failures();

        for (Fleet later : List.of(fleet, Fleet.empty(Sketch.NOW))) {
            assertThat(Leaders.of(later, Scope.ALL, recorded, 10).failures())
                    .extracting(one -> one.latest().label(), Leaders.Failure::tasks)
                    .containsExactly(tuple("eval (4)", 1L), tuple("train (2)", 2L));
        }
        for (Scope other : List.of(new Scope(null, "ops"), new Scope("west", null))) {
            assertThat(Leaders.of(Fleet.empty(Sketch.NOW), other, recorded, 10).failures())
                    .isEmpty();
        }
    }
}
