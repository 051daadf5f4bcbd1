package dev.pcmconsole.app.view.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.GroupIndex;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.OpenGroups;
import dev.pcmconsole.app.kit.group.Outline;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TaskGroupsTest {
    private static final Texts TEXTS = new Texts(Locale.ENGLISH, Clock.systemUTC());
    private static final List<Task> TASKS = List.of(
            task("1", "bob", TaskState.RUNNING).gpus(2L).arrayId("8_0").build(),
            task("2", "ann", TaskState.RUNNING).gpus(4L).build(),
            task("3", "bob", TaskState.PENDING)
                    .gpus(2L)
                    .arrayId("8_[1-9]")
                    .count(9)
                    .build(),
            task("4", "bob", TaskState.FAILED).gpus(64L).build(),
            task("5", "ann", TaskState.RUNNING).build(),
            task("6", "cy", TaskState.RUNNING)
                    .arrayId("8_0")
                    .participant(new ParticipantRef("b", "campus"))
                    .build(),
            task("7", null, TaskState.PENDING)
                    .gpus(0L)
                    .count(5)
                    .countAtLeast(true)
                    .build());

    @Test
    void anArrayCountsAsItsTasksAndAnUnknownFigureIsNotZero() {
        assertThat(lines(by("user").outline(rank -> rank, OpenGroups.NONE, null, false)))
                .containsExactly(
                        "ann: 2|≥ 4|2|0|0|–|0",
                        "bob: 11|2|1|9|18|–|1",
                        "cy: 1|–|1|0|0|–|0",
                        "None or unknown: ≥ 5|0|0|≥ 5|0|0|0");
    }

    @Test
    void onlyTheRowsThatPassTheFilterAreAddedAndALoneGroupIsOpen() {
        assertThat(lines(by("user").outline(rank -> rank == 1 ? 0 : -1, OpenGroups.NONE, null, false)))
                .containsExactly("ann: 1|4|1|0|0|–|0", "2");
    }

    @Test
    void sortingByASummedColumnOrdersTheGroupsByItsTotalWithUnknownLast() {
        assertThat(by("user")
                        .outline(rank -> rank, OpenGroups.NONE, "gpus", false)
                        .lines())
                .extracting(line -> line.name().strip())
                .containsExactly("None or unknown", "bob", "ann", "cy");
    }

    @Test
    void namesakesStayApart() {
        assertThat(by("participant")
                        .outline(rank -> rank, OpenGroups.NONE, null, false)
                        .lines())
                .extracting(Row::name)
                .containsExactly("campus a", "campus b");
        assertThat(lines(by("array").outline(rank -> rank, OpenGroups.ALL, null, false)))
                .extracting(line -> line.replaceFirst(":.*", ""))
                .containsExactly("8 train bob", "1", "3", "8 train cy", "6", "Not in an array", "2", "4", "5", "7");
    }

    private static GroupIndex<Task> by(String id) {
        TasksTable table = new TasksTable(new Presenter(TEXTS), new PastRows());
        Grouping<Task> grouping = table.groupings(TEXTS).stream()
                .filter(way -> way.id().equals(id))
                .findFirst()
                .orElseThrow();
        return new GroupIndex<>(TASKS, grouping, table.totals(TEXTS), task -> false);
    }

    /** The totals are: tasks, GPUs held, running, pending, GPUs wanted, cores held and failed. */
    private static List<String> lines(Outline outline) {
        return outline.lines().stream()
                .map(line -> line instanceof Group group
                        ? group.name().strip() + ": "
                                + group.sums().stream()
                                        .map(sum -> sum.text(TEXTS.formats()))
                                        .collect(Collectors.joining("|"))
                        : line.key())
                .toList();
    }

    private static TaskBuilder task(String id, @Nullable String user, TaskState state) {
        return Task.of(id, id, "train", TaskKind.HPC)
                .participant(new ParticipantRef("a", "campus"))
                .user(user)
                .state(state);
    }
}
