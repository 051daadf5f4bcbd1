package dev.pcmconsole.model.merge;

import static dev.pcmconsole.model.Sketch.ago;
import static dev.pcmconsole.model.task.TaskState.PENDING;
import static dev.pcmconsole.model.task.TaskState.RUNNING;
import static dev.pcmconsole.model.task.TaskState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskMergeTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "east", row -> row.tenant("owner"));
    private final Sketch.Feed lab = sketch.scheduler("lab", "east");

    @Test
    void twoReportsOfOneJobAreOneRowAndTheDirectSourceWinsFieldByField() {
        hub.task(east, "7", PENDING)
                .started(ago(31))
                .coordinatorId("900")
                .cpus(2L)
                .queue("batch");
        lab.task(lab.own(), "7", RUNNING).started(ago(30)).cpus(4L);

        assertThat(sketch.fleet().tasks()).singleElement().satisfies(task -> {
            assertThat(task).extracting(Task::state, Task::started, Task::cpus).containsExactly(RUNNING, ago(30), 4L);
            assertThat(task).extracting(Task::coordinatorId, Task::queue).containsExactly("900", "batch");
            assertThat(task.origins()).extracting(Origin::source).containsExactly("lab", "hub");
        });
    }

    @Test
    void aReusedJobIdDoesNotMergeWhereTheTimesDisagree() {
        hub.task(east, "7", RUNNING).started(ago(600));
        lab.task(lab.own(), "7", RUNNING).started(ago(30));
        hub.task(east, "8", RUNNING).started(ago(600));
        lab.task(lab.own(), "8", PENDING).submitted(ago(5));

        assertThat(sketch.fleet().tasks())
                .hasSize(4)
                .allMatch(task -> task.origins().size() == 1);
    }

    @Test
    void ofTwoJobsWithOneIdTheOneWhoseTimesAgreeIsMerged() {
        lab.task(lab.own(), "7", SUCCEEDED).started(ago(600));
        lab.task(lab.own(), "7", RUNNING).started(ago(30));
        hub.task(east, "7", RUNNING).started(ago(30)).coordinatorId("900");

        assertThat(sketch.fleet().tasks())
                .extracting(Task::state, Task::coordinatorId)
                .containsExactly(tuple(SUCCEEDED, null), tuple(RUNNING, "900"));
    }

    @Test
    void tasksMergeOnNothingButParticipantAndJobId() {
        lab.task(lab.own(), "7", RUNNING);
        hub.task(hub.participant("2", "east-2"), "7", RUNNING);
        hub.task(east, "7", RUNNING).jobId(null);
        hub.task(null, "7", RUNNING);

        assertThat(sketch.fleet().tasks()).hasSize(4);
    }

    @Test
    void aTaskWithNoAccountTakesItsParticipantsTenantAsInferred() {
        hub.task(east, "1", RUNNING);
        hub.task(east, "2", RUNNING).tenant("physics");

        assertThat(sketch.fleet().tasks())
                .extracting(Task::tenant, Task::tenantInferred)
                .containsExactly(tuple("owner", true), tuple("physics", false));
    }

    @Test
    void equalNamesAreOneTenantWhicheverSourceGivesThem() {
        hub.tenant("55", "physics", "Particles");
        lab.task(lab.own(), "1", RUNNING).tenant("physics").gpus(2L);
        lab.task(lab.own(), "2", PENDING).tenant("physics").gpus(8L).count(5);
        sketch.metrics("gpus")
                .claim("east", Map.of())
                .card("a", "n1", 50.0)
                .owners(List.of(GpuOwner.pod("physics", "p")));

        assertThat(tenant("physics"))
                .extracting(Tenant::id, Tenant::description, Tenant::runningTasks, Tenant::pendingTasks, Tenant::gpus)
                .containsExactly("55", "Particles", 1L, 5L, 3L);
        assertThat(tenant("physics").origins()).extracting(Origin::source).containsExactly("hub", "lab", "gpus");
    }

    @Test
    void aliasesJoinAndSplitTenants() {
        sketch.alias(Map.of("phys", "physics", "lab/test", "lab-test"));
        hub.task(east, "1", RUNNING).tenant("physics");
        lab.task(lab.own(), "2", RUNNING).tenant("phys");
        hub.task(east, "3", RUNNING).tenant("test");
        lab.task(lab.own(), "4", RUNNING).tenant("test");

        assertThat(sketch.fleet().tenants())
                .extracting(Tenant::name, Tenant::runningTasks)
                .containsExactlyInAnyOrder(
                        tuple("owner", 0L), tuple("physics", 2L), tuple("test", 1L), tuple("lab-test", 1L));
    }

    @Test
    void aTaskWithNoGpuCountMakesItsTenantsCountUnknownOrALowerBound() {
        hub.task(east, "1", RUNNING).tenant("vague");
        hub.task(east, "2", RUNNING).tenant("mixed");
        lab.task(lab.own(), "3", RUNNING).tenant("mixed").gpus(4L);

        assertThat(tenant("vague").gpus()).isNull();
        assertThat(tenant("mixed"))
                .extracting(Tenant::gpus, Tenant::gpusAtLeast)
                .containsExactly(4L, true);
    }

    @Test
    void aJobThatWaitsInTwoQueuesCountsInBothAndAHeldOneIsNotTheLongestWait() {
        lab.queue(lab.own(), "a");
        lab.queue(lab.own(), "b");
        lab.task(lab.own(), "1", PENDING).queue("a,b").submitted(ago(10));
        lab.task(lab.own(), "2", PENDING).queue("a").submitted(ago(900)).held(true);

        assertThat(sketch.fleet().queues())
                .extracting(Queue::pendingTasks, Queue::waitingSince)
                .containsExactly(tuple(2L, ago(10)), tuple(1L, ago(10)));
    }

    @ParameterizedTest
    @CsvSource({
        "Running, RUNNING",
        "statQ, PENDING",
        "OUT_OF_MEMORY, FAILED",
        "Canceled, CANCELLED",
        "Hibernating, UNKNOWN"
    })
    void theCoordinatorsWordsBecomeStates(String word, TaskState state) {
        assertThat(CoordinatorStates.of(word)).isEqualTo(state);
    }

    private Tenant tenant(String name) {
        return sketch.fleet().tenants().stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aRunningTimeIsCountedUpToItsReportAndStopsWithTheSource() {
        Sketch lone = new Sketch();
        Sketch.Feed slurm = lone.scheduler("lone", null);
        slurm.task(slurm.own(), "1", TaskState.RUNNING).elapsedFrom(Sketch.ago(60));
        assertThat(lone.fleet().tasks().get(0).elapsedSeconds()).isEqualTo(3600);

        slurm.turn(SourceState.UNREACHABLE);

        assertThat(lone.fleet().tasks().get(0).elapsedSeconds()).isEqualTo(55 * 60);

        slurm.task(slurm.own(), "2", TaskState.RUNNING)
                .elapsedFrom(Sketch.ago(60))
                .origins(List.of(new Origin("lone", "2", true)));
        assertThat(lone.fleet().tasks().get(1).elapsedSeconds())
                .as("carried over from an unknown time")
                .isNull();
    }

    @Test
    void aLaterMergeSharesTheTasksOfAnUnreadSourceAndStillFollowsEveryChange() {
        lab.task(lab.own(), "7", RUNNING).tenant("phys").elapsedFrom(ago(30));
        List<Reading> readings = sketch.readings();
        FleetMerge merges = new FleetMerge();
        BiFunction<List<Reading>, TenantAliases, Task> merged = (given, aliases) -> {
            Fleet fleet = merges.next(Sketch.NOW, given, aliases, GpuHistory.EMPTY);
            assertThat(fleet).isEqualTo(FleetMerge.merge(Sketch.NOW, given, aliases, GpuHistory.EMPTY));
            return fleet.tasks().get(0);
        };
        Task first = merged.apply(readings, TenantAliases.NONE);

        assertThat(merged.apply(readings, TenantAliases.NONE)).isSameAs(first);
        assertThat(merged.apply(readings, new TenantAliases(Map.of("phys", "physics")))
                        .tenant())
                .isEqualTo("physics");
        assertThat(merged.apply(readings.subList(1, 2), TenantAliases.NONE).participant())
                .isNotEqualTo(first.participant());
        Reading last = readings.get(1);
        Report later = ReportBuilder.builder(last.report())
                .time(last.report().time().plusSeconds(10))
                .build();
        assertThat(merged.apply(List.of(new Reading(last.status(), later, last.claims())), TenantAliases.NONE)
                        .elapsedSeconds())
                .isEqualTo(first.elapsedSeconds() + 10);
    }
}
