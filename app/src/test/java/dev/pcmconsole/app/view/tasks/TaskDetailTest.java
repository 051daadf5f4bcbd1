package dev.pcmconsole.app.view.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskDetailTest {
    private static final Texts TEXTS = new Texts(Locale.ENGLISH, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
    private static final List<Task> LISTED = List.of(
            job("west", "4", "elsewhere").build(),
            job("west", "99", "elsewhere").build(),
            job("campus", "4", "old").key("gone").gone(true).build(),
            job("campus", "4", "train").build(),
            job("campus", "7", "sweep").arrayId("6_2").build(),
            job("campus", "6", "sweep").arrayId("6_[5,10-40:10%3]").build());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            afterok:4(unfulfilled)       | train (4) -> campus/4 = must succeed
            afterok:4(failed)            | train (4) -> campus/4 = must succeed, and never will
            after:4+10(unfulfilled)      | train (4) -> campus/4 = must start, then 10 min
            afterany:6_*(unfulfilled)    | sweep (6_*) -> participant:campus arrayId:6_* = must end
            afternotok:6_2(unfulfilled)  | sweep (6_2) -> campus/7 = must fail
            afterok:6_20?afterok:6_21    | sweep (6_20) -> campus/6 = must succeed; Job 6_21, not listed = must succeed
            afterok:4:99                 | train (4) -> campus/4 = must succeed; Job 99, not listed = must succeed
            aftercorr:66_*,singleton(unfulfilled) | Job 66_*, not listed = same index must succeed; Earlier jobs of this name and user = must end
            afterburstbuffer:4           | train (4) -> campus/4 = afterburstbuffer
            new form!                    | new form! =
            """)
    void aDependencyLinksToItsJobWhileThatIsListed(String dependency, String expected) {
        Task task = job("campus", "8", "eval")
                .spec(TaskSpecBuilder.builder().dependency(dependency).build())
                .build();

        assertThat(describe(task).lines().stream()
                        .filter(line -> line.style() == Detail.Style.ITEM)
                        .map(line -> line.label().text() + target(line.label().link()) + " = "
                                + line.value().text())
                        .collect(Collectors.joining("; "))
                        .strip())
                .isEqualTo(expected);
    }

    @Test
    void everyConditionIsReadBackAndDamageToOneLeavesTheOthers() {
        Random random = new Random(13);
        for (int round = 0; round < 500; round++) {
            Dependency made = new Dependency(
                    List.of("after", "afterok", "aftercorr").get(random.nextInt(3)),
                    random.nextInt(1 << 26) + List.of("", "_*", "_17").get(random.nextInt(3)),
                    random.nextBoolean() ? "" : "5",
                    random.nextBoolean() ? "unfulfilled" : "failed");
            String text =
                    made.type() + ":" + made.job() + (made.minutes().isEmpty() ? "" : "+5") + "(" + made.state() + ")";
            StringBuilder damaged = new StringBuilder(text);
            damaged.setCharAt(random.nextInt(text.length()), "(:_*+[ 9".charAt(random.nextInt(8)));

            assertThat(Dependency.parse(text + "," + damaged + "?" + text))
                    .startsWith(made)
                    .endsWith(made)
                    .hasSizeGreaterThan(2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FAILED             | NonZeroExitCode  | 3 |     | Its program exited with code 3.
            FAILED             |                  |   | 11  | Signal 11 (SIGSEGV) ended it.
            FAILED             | JobLaunchFailure | 1 |     | The scheduler could not launch it on its node.
            TIMEOUT+COMPLETING | TimeLimit        |   | 15  | It reached its time limit, and was stopped.
            OUT_OF_MEMORY      |                  |   | 125 | It ran out of the main memory that it was given.
            Failed             | OOMKilled        |   |     | Reported reason: OOMKilled
            Failed             |                  | 0 |     | Its source gives no reason.
            """)
    void aFailedTaskSaysWhy(String raw, String reason, Long code, Long signal, String expected) {
        Task task = job("campus", "8", "eval")
                .state(TaskState.FAILED)
                .rawState(raw)
                .reason(reason)
                .exitCode(code)
                .exitSignal(signal)
                .build();

        assertThat(describe(task).callouts()).extracting(Detail.Callout::text).containsExactly(expected);
    }

    @Test
    void theReasonOfATaskThatNeverStartedIsNotGivenAsWhyItEnded() {
        TaskBuilder task = job("campus", "8", "eval").state(TaskState.CANCELLED).reason("Priority");

        assertThat(facts(task.build())).contains("Reason: Priority").doesNotContain("Started: Never started");
        assertThat(facts(task.elapsedSeconds(0L).build()))
                .contains("Had waited for: Priority", "Started: Never started")
                .doesNotContain("Reason: Priority");
    }

    @ParameterizedTest
    @CsvSource({"RUNNING, Running", "COMPLETING, Ending"})
    void aJobThatSlurmIsClearingAwayReadsAsEnding(String raw, String expected) {
        Task task = job("campus", "8", "eval")
                .state(TaskState.RUNNING)
                .rawState(raw)
                .build();

        assertThat(describe(task).status().text()).isEqualTo(expected);
    }

    @Test
    void theUserLeadsToAllTheirTasks() {
        assertThat(describe(job("campus", "8", "eval").user("bob").build()).lines())
                .extracting(line -> line.value().text() + target(line.value().link()))
                .contains("bob -> user:bob");
    }

    private static List<String> facts(Task task) {
        return describe(task).lines().stream()
                .map(line -> line.label().text() + ": " + line.value().text())
                .toList();
    }

    private static String target(@Nullable Link link) {
        return link == null ? "" : " -> " + Objects.toString(link.key(), link.filter());
    }

    private static Detail describe(Task task) {
        Fleet fleet =
                FleetBuilder.builder(Fleet.empty(Instant.EPOCH)).tasks(LISTED).build();
        DetailBuilder detail = new DetailBuilder(TEXTS);
        new TaskDetail(task, fleet, new Presenter(TEXTS), detail).describe();
        return detail.build(task, ScopedFleet.of(fleet, Scope.ALL));
    }

    private static TaskBuilder job(String place, String id, String name) {
        return Task.of(place + "/" + id, id, name, TaskKind.HPC).jobId(id).participant(ParticipantRef.direct(place));
    }
}
