package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.Party;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The finished tasks and the allocations in the history, and the step that gave a file room for them. */
class FinishedWorkTest {
    private static final Operations.Retention KEEP = Operations.DEFAULT.retention();
    private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
    private static final Span DAY = new Span(NOON.minus(Duration.ofHours(12)), NOON.plus(Duration.ofHours(12)));

    @TempDir
    Path folder;

    private History open(boolean readOnly) {
        return new History(folder.resolve("history.sqlite"), readOnly, new TestClock(NOON), Message::key);
    }

    private static TaskBuilder task(String id, TaskState state) {
        return Task.of("east/" + id, id, "训练", TaskKind.HPC)
                .participant(Fleets.SITE)
                .tenant("lab")
                .state(state)
                .origins(List.of(new Origin("east", id)));
    }

    private static void record(Recorder recorder, Instant now, TaskBuilder... tasks) {
        recorder.record(
                Fleets.at(now)
                        .tasks(Stream.of(tasks).map(TaskBuilder::build).toList())
                        .build(),
                now,
                KEEP);
        assertThat(recorder.failure()).isEmpty();
    }

    @Test
    void aFileOfVersionOneIsReadAsItIsByACommandAndKeepsEverythingWhenItIsBroughtUp() throws Exception {
        List<Event> events;
        try (History history = open(false);
                Recorder recorder = new Recorder(history, null)) {
            recorder.record(Fleets.failing(NOON, 3), NOON, KEEP);
            events = history.events(Instant.EPOCH, Scope.ALL, true, 9);
            history.database.use(sql -> {
                for (String table : sql.list(
                        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN"
                                + " ('events', 'alerts', 'handlings', 'observed', 'load', 'usage', 'cuts')",
                        row -> row.text("name"))) {
                    sql.run("DROP TABLE " + table);
                }
                sql.run("PRAGMA user_version = 1");
                return true;
            });
        }

        for (boolean readOnly : List.of(true, false)) {
            try (History history = open(readOnly)) {
                assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 9))
                        .hasSize(3)
                        .isEqualTo(events);
                assertThat(history.finished(DAY, Set.of(), 9)).isEmpty();
                assertThat(history.allocations(DAY)).isEmpty();
                assertThat(history.problem()).isEmpty();
                long version = history.database.use(sql -> sql.number("PRAGMA user_version"));
                assertThat(version).isEqualTo(readOnly ? 1 : Tables.STEPS.size());
            }
        }
    }

    @Test
    void theLastRowOfAFinishedTaskIsFoundByTimeByIdAndByItsArray() throws Exception {
        TaskBuilder failed =
                task("8", TaskState.FAILED).arrayId("7_2").ended(NOON).hosts(List.of("n1"));
        try (History history = open(false);
                Recorder recorder = new Recorder(history, null)) {
            record(recorder, NOON, failed, task("70", TaskState.RUNNING));
            record(
                    recorder,
                    NOON.plusSeconds(5),
                    failed.exitCode(3L),
                    task("70", TaskState.UNKNOWN).gone(true));
            record(recorder, NOON.plusSeconds(10));
        }

        try (History history = open(true)) {
            assertThat(history.finished(DAY, Set.of(), 9)).extracting(Task::id).containsExactly("70", "8");
            assertThat(history.finished(DAY, Set.of("west", "east"), 9)).isEmpty();
            for (String id : List.of("8", "7_2", "7")) {
                assertThat(history.finished(id, 9))
                        .containsExactly(failed.archived(true).build());
            }
        }
    }

    @Test
    void aStoredRowThatIsNoTaskIsSkippedAndCounted() throws Exception {
        try (History history = open(false);
                Recorder recorder = new Recorder(history, null)) {
            recorder.record(Fleets.failing(NOON, 3), NOON, KEEP);
            history.database.use(sql -> {
                sql.run("UPDATE finished SET task = '{\"version\": 1, \"ta' WHERE id = '1'");
                return true;
            });

            assertThat(history.finished(DAY, Set.of(), 9)).extracting(Task::id).containsExactlyInAnyOrder("0", "2");
            assertThat(history.skipped()).hasValue(Message.of("history.skipped", 1));
        }
    }

    @Test
    void whatEachUserHoldsIsCountedForTheTimeObservedAndSplitAtTheHour() throws Exception {
        TaskBuilder ann =
                task("1", TaskState.RUNNING).user("ann").cpus(60L).gpus(6L).gpuLoad(50.0);
        TaskBuilder bob = task("2", TaskState.RUNNING).user("bob").cpus(6L);
        try (History history = open(false);
                Recorder recorder = new Recorder(history, null)) {
            for (int seconds = -30; seconds <= 90; seconds += 60) {
                record(
                        recorder,
                        NOON.plusSeconds(seconds),
                        ann,
                        bob,
                        task("3", TaskState.PENDING).cpus(9L));
            }

            assertThat(history.allocations(new Span(NOON, DAY.to())))
                    .usingRecursiveFieldByFieldElementComparator(RecursiveComparisonConfiguration.builder()
                            .withEqualsForType((one, other) -> Math.abs(one - other) < 1e-9, Double.class)
                            .build())
                    .containsExactlyInAnyOrder(
                            new Use(new Party(Fleets.SITE, null, null), Hours.NONE, Hours.NONE, 0.025),
                            new Use(
                                    new Party(Fleets.SITE, "lab", "ann"),
                                    new Hours(0.15, false, 0.15, 0.075),
                                    new Hours(1.5, false, 0, 0),
                                    0),
                            new Use(
                                    new Party(Fleets.SITE, "lab", "bob"),
                                    new Hours(0, true, 0, 0),
                                    new Hours(0.15, false, 0, 0),
                                    0));
        }
    }
}
