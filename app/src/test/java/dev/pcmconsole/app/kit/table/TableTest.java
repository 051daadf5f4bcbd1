package dev.pcmconsole.app.kit.table;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableRow;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

/** The shared table, driven as the Tasks view. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TableTest {
    private final TestClock clock = new TestClock(TestSources.START);
    private TestConsole console;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder, clock);
        console.show(ViewId.TASKS);
    }

    @BeforeEach
    void showAll() {
        console.filter("");
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void aFilterThatCannotBeReadSaysWhyAndLeavesTheLastGoodOne() {
        console.filter("state:pending");
        List<Task> pending = console.rows(Task.class);

        console.filter("state:pending gups>4");

        assertThat(pending).extracting(Task::state).containsOnly(TaskState.PENDING);
        assertThat(console.rows(Task.class)).hasSameSizeAs(pending);
        assertThat(console.text(".caveats")).contains("gups", "gpus");
    }

    @Test
    void noMatchIsToldApartFromNoData() {
        console.filter("no-such-task");

        assertThat(console.text(".row-table")).contains("Nothing matches the filter");
    }

    @Test
    void selectionAndScrollStayWithTheRowWhenNewRowsComeBeforeIt() {
        Task chosen = console.rows(Task.class).stream()
                .skip(300)
                .filter(task -> task.state() == TaskState.RUNNING && task.elapsedSeconds() != null)
                .findFirst()
                .orElseThrow();
        console.open(RowKind.TASKS, chosen);
        int before = indexOf(chosen);
        double height = heightOfChosenRow();

        clock.advance(Duration.ofSeconds(45));
        console.awaitFleet(fleet ->
                fleet.sources().stream().allMatch(source -> clock.instant().equals(source.lastGood())));

        assertThat(indexOf(chosen)).isGreaterThan(before);
        assertThat(console.text(".detail-pane")).startsWith(chosen.name()).contains(chosen.id());
        assertThat(heightOfChosenRow()).isCloseTo(height, Offset.offset(1.0));
    }

    @Test
    void aViewOutOfSightGivesUpItsCellsAndLinesAndComesBackTheSame() {
        console.open(
                RowKind.TASKS,
                console.fleet().tasks().stream()
                        .filter(task -> task.gpuLoad() != null)
                        .findFirst()
                        .orElseThrow());
        Parent page = fx(() -> console.shell().navigator().view().root());
        Supplier<List<Long>> parts = () -> fx(() -> Stream.<Predicate<Node>>of(
                        node -> node.getAccessibleRole() == AccessibleRole.TABLE_CELL,
                        node -> node.getStyleClass().contains("line"))
                .map(kind -> page.lookupAll("*").stream().filter(kind).count())
                .toList());
        String text = console.text(".page");
        assertThat(parts.get()).doesNotContain(0L);

        console.show(ViewId.AUDIT);
        assertThat(parts.get()).containsOnly(0L);

        console.show(ViewId.TASKS);
        assertThat(parts.get()).doesNotContain(0L);
        assertThat(console.text(".page")).isEqualTo(text);
    }

    @Test
    void aViewOutOfSightDropsALargeFleetAndReturnsToItsPlace() {
        Task model = console.fleet().tasks().get(0);
        List<Task> many = IntStream.rangeClosed(0, 10_000)
                .mapToObj(copy -> TaskBuilder.builder(model).key("copy/" + copy).build())
                .toList();
        ScopedFleet large =
                ScopedFleet.of(FleetBuilder.builder(console.fleet()).tasks(many).build(), Scope.ALL);
        View view = fx(() -> console.shell().navigator().view());
        try {
            fx(() -> console.shell().feed().setPaused(true));
            console.settle();
            fx(() -> view.show(large));

            fx(() -> view.choose(many.get(5000).key()));
            console.settle();
            double height = heightOfChosenRow();

            fx(() -> large.takeFrom(view));
            console.settle();
            assertThat(console.rows(Task.class)).isEmpty();

            fx(() -> view.show(large));
            console.settle();
            assertThat(heightOfChosenRow()).isCloseTo(height, Offset.offset(30.0));
        } finally {
            fx(() -> console.shell().feed().setPaused(false));
        }
    }

    @Test
    void aRangeIsCopiedUnderItsHeadingsAndExportedWithEveryField() throws IOException {
        List<Task> rows = console.rows(Task.class);
        console.open(RowKind.TASKS, rows.get(0));
        console.press(KeyCode.SHIFT, KeyCode.DOWN);
        console.press(KeyCode.SHIFT, KeyCode.DOWN);

        console.press(KeyCode.SHORTCUT, KeyCode.C);
        console.click("Export");
        console.click("The selected rows, as CSV…");

        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()).lines().map(line -> line.split("\t", -1)[1]))
                .containsExactly(
                        "Name",
                        rows.get(0).name(),
                        rows.get(1).name(),
                        rows.get(2).name());
        List<String> lines = Files.readAllLines(console.folder.resolve("DEMO-tasks.csv"));
        assertThat(lines).hasSize(4).first().asString().contains("rawState");
        // Names repeat, so only the ids show that these are the right rows.
        IntStream.range(0, 3)
                .forEach(row ->
                        assertThat(lines.get(row + 1)).contains(rows.get(row).id()));
    }

    @Test
    void sortColumnsAndFiltersComeBackAfterARestart(@TempDir Path folder) throws Exception {
        // What a real configuration left is neither used nor overwritten by the demo.
        Files.writeString(folder.resolve("window.json"), """
                {"version": 1, "tables": {"tasks": {"shown": {"user": false}, "filter": "user:real", "savedFilters": ["queue:real"]}}}
                """);
        try (TestConsole first = TestConsole.onDemo(folder, clock)) {
            first.show(ViewId.TASKS);
            assertThat(first.rows(Task.class)).isNotEmpty();
            first.filter("gpus>0");
            first.click(".column-header.numeric");
            first.click(".column-header.numeric");
            first.click("Columns");
            first.click("Cores");
            first.click("#saved-filters");
            first.click("Save this filter");
            first.filter("gpus>1");
            first.show(ViewId.QUEUES);
            first.click("#group-by");
            first.click("Participant");
            first.show(ViewId.TASKS);
        }
        try (TestConsole second = TestConsole.onDemo(folder, clock)) {
            assertThat(second.rows(Task.class))
                    .extracting(Task::gpus)
                    .isSortedAccordingTo(Comparator.reverseOrder())
                    .isNotEmpty()
                    .doesNotContain(1L);
            assertThat(second.text(".column-header-background"))
                    .contains("Cores")
                    .doesNotContain("User");

            second.click("#saved-filters");
            second.click("gpus>0");
            assertThat(second.rows(Task.class)).extracting(Task::gpus).contains(1L);
            second.show(ViewId.QUEUES);
            assertThat(second.rows(Row.class)).isNotEmpty().allMatch(Group.class::isInstance);
        }
        WindowState saved =
                new WindowStateFile(folder.resolve("window.json")).load().state();
        assertThat(saved.table("tasks").filter()).isEqualTo("user:real");
        assertThat(saved.table("tasks").savedFilters()).containsExactly("queue:real");
    }

    @Test
    void columnsGiveWayInANarrowWindowAndHoldStillWhileAFilterIsTyped() {
        console.resize(1280, 720);
        console.open(RowKind.TASKS, console.rows(Task.class).get(0));
        List<String> narrow = headings();

        assertThat(narrow).contains("ID", "Name", "User", "Queue", "Reason").doesNotContain("Kind");
        assertThat(scrollsSideways()).isFalse();

        console.filter("state:failed");
        assertThat(headings()).isEqualTo(narrow);

        console.filter("");
        console.click("Columns");
        assertThat(console.text(".context-menu").lines()).contains("Kind (no room)", "Cores");
        console.click("Kind (no room)");
        assertThat(headings()).contains("Kind");
        assertThat(scrollsSideways()).isFalse();

        console.click("Columns");
        console.click("Reset the columns");
        assertThat(headings()).isEqualTo(narrow);
    }

    @Test
    void anOperatorSeesWhoHoldsTheGpusAndFindsThatUsersJobs() throws IOException {
        console.resize(1280, 720);
        List<Task> running = console.rows(Task.class).stream()
                .filter(task -> task.holdsResources() && task.user() != null && task.gpus() != null)
                .toList();
        Map.Entry<String, Long> most = Collections.max(
                running.stream()
                        .collect(Collectors.groupingBy(
                                task -> requireNonNull(task.user()),
                                Collectors.summingLong(task -> requireNonNull(task.gpus()))))
                        .entrySet(),
                Map.Entry.comparingByValue());
        try {
            console.filter("user:*");
            console.click("#group-by");
            console.click("User");
            console.click("GPUs");
            console.click("GPUs");
            Group top = console.rows(Group.class).get(0);
            assertThat(top.sums().get(1).known()).isEqualTo(most.getValue().doubleValue());
            assertThat(console.text(".row-table")).contains(top.name(), "GPUs held");
            List<Task> own = console.fleet().tasks().stream()
                    .filter(task -> top.name().equals(task.user()))
                    .toList();

            // Headings alone choose no task, so nothing that is out of sight can be cancelled.
            console.press(KeyCode.SHORTCUT, KeyCode.A);
            assertThat(console.text()).doesNotContain("Cancel");
            console.press(KeyCode.SHORTCUT, KeyCode.C);
            assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                    .startsWith("User\tTasks\tGPUs held")
                    .contains(top.name());

            console.click(top.name());
            assertThat(tasksWithALine()).containsExactlyInAnyOrderElementsOf(keys(own));
            console.press(KeyCode.LEFT);
            assertThat(tasksWithALine()).isEmpty();
            console.picture("groups");
            console.press(KeyCode.SPACE);
            assertThat(console.text(".row-count")).startsWith(own.size() + " selected");
            assertThat(console.text(".detail-pane")).contains("Cancel");
            console.picture("group-open");
            console.press(KeyCode.LEFT);
            console.press(KeyCode.SHIFT, KeyCode.F10);
            console.click("Select this group’s rows");
            assertThat(console.text(".row-count")).startsWith(own.size() + " selected");
            assertThat(fx(() -> console.shell().navigator().view().offered()))
                    .extracting(Offered::label)
                    .contains("Group by: Array");
            console.click("#group-by");
            console.click("Close all groups");
            assertThat(console.text()).doesNotContain("selected", "Cancel");

            console.open(RowKind.TASKS, own.get(0));
            assertThat(console.text(".detail-pane")).startsWith(own.get(0).name());

            console.click(".table-toolbar .filter");
            console.robot.write("use");
            console.settle();
            console.press(KeyCode.TAB);
            assertThat(console.text(".completions")).contains("rows");
            console.picture("completions");
            console.robot.write(top.name().substring(0, top.name().length() - 1));
            console.settle();
            int place = console.text(".completions").lines().toList().indexOf(top.name()) / 2;
            IntStream.rangeClosed(0, place).forEach(step -> console.press(KeyCode.DOWN));
            console.press(KeyCode.ENTER);
            assertThat(tasksWithALine()).containsExactlyInAnyOrderElementsOf(keys(own));
        } finally {
            console.click("#group-by");
            console.click("No groups");
            console.click("Columns");
            console.click("Reset the columns");
        }
    }

    @Test
    void anOfflineSiteHasItsFiguresDimmedButNotItsNameOrState() {
        try {
            console.show(ViewId.PARTICIPANTS);
            Node row = console.find(
                    ".table-row-cell:offline",
                    node -> node.getPseudoClassStates().contains(PseudoClass.getPseudoClass("offline")));

            List<String> columns = fx(() -> ((TableRow<?>) row)
                    .getTableView().getVisibleLeafColumns().stream()
                            .map(column -> column.getId())
                            .toList());

            assertThat(fx(() -> Stream.of("name", "state", "gpuUsed")
                            .map(id -> (Text) row.queryAccessibleAttribute(
                                    AccessibleAttribute.CELL_AT_ROW_COLUMN, 0, columns.indexOf(id)))
                            .map(cell -> ((Color) cell.getFill()).getOpacity())
                            .toList()))
                    .containsExactly(1.0, 1.0, 0.5);
        } finally {
            console.show(ViewId.TASKS);
        }
    }

    @Test
    void aTextIsShortenedToItsColumnAndTakesTheColourOfEachTheme() {
        String name = "a very long name ".repeat(40);
        Task task =
                TaskBuilder.builder(console.fleet().tasks().get(0)).name(name).build();
        fx(() -> console.shell().feed().setPaused(true));
        try {
            console.settle();
            fx(() -> console.shell()
                    .navigator()
                    .view()
                    .show(ScopedFleet.of(
                            FleetBuilder.builder(console.fleet())
                                    .tasks(List.of(task))
                                    .build(),
                            Scope.ALL)));
            Text cell = (Text) console.find(name, node -> node.getParent() instanceof TableRow);
            TableRow<?> line = (TableRow<?>) cell.getParent();
            double column = fx(() -> line.getTableView().getColumns().stream()
                    .filter(any -> any.getId().equals("name"))
                    .findFirst()
                    .orElseThrow()
                    .getWidth());

            assertThat(fx(cell::getText)).startsWith("a very long").endsWith("…");
            assertThat(fx(() -> cell.getLayoutBounds().getWidth())).isBetween(column - 50, column - 18);
            console.robot.moveTo(cell, Motion.DIRECT).moveBy(1, 0);
            console.settle();
            assertThat(fx(() -> line.getTooltip().getText())).isEqualTo(name);

            assertThat(fx(() -> ((Color) cell.getFill()).getBrightness())).isGreaterThan(0.8);
            console.press(KeyCode.SHORTCUT, KeyCode.T);
            assertThat(fx(() -> ((Color) cell.getFill()).getBrightness())).isLessThan(0.3);
            console.press(KeyCode.SHORTCUT, KeyCode.T);
        } finally {
            fx(() -> console.shell().feed().setPaused(false));
            console.settle();
        }
    }

    @Test
    void aLongRecordIsDrawnAsItIsScrolledAndLacksNoLine() {
        ToIntFunction<Task> lines = task -> console.backend.records().records(RowKind.TASKS, task).stream()
                .mapToInt(record -> 1 + record.facts().size())
                .sum();
        Task task = console.fleet().tasks().stream()
                .filter(any -> any.state() == TaskState.RUNNING && any.origins().size() > 1)
                .filter(any -> lines.applyAsInt(any) > 60)
                .findFirst()
                .orElseThrow();
        console.open(RowKind.TASKS, task);
        console.click("Full record");
        try {
            Parent list = (Parent) console.find(".line-list.record", any -> true);
            ScrollPane scroll = (ScrollPane) console.find(".detail-body > .scroll-pane", any -> true);
            assertThat(fx(() -> list.getChildrenUnmodifiable().size())).isLessThan(60);

            for (int page = 0; page < 10; page++) {
                fx(() -> scroll.setVvalue(1));
                console.settle();
            }

            assertThat(fx(() -> list.getChildrenUnmodifiable().size())).isEqualTo(lines.applyAsInt(task));
        } finally {
            console.click("Summary");
        }
    }

    private List<String> tasksWithALine() {
        return keys(
                console.rows(Row.class).stream().filter(Task.class::isInstance).toList());
    }

    private static List<String> keys(List<? extends Row> rows) {
        return rows.stream().map(Row::key).toList();
    }

    private List<String> headings() {
        return console.text(".column-header-background").lines().toList();
    }

    private boolean scrollsSideways() {
        Node table = console.find(".row-table", any -> true);
        return fx(() -> table.lookupAll(".scroll-bar").stream()
                .anyMatch(bar -> bar.isVisible() && ((ScrollBar) bar).getOrientation() == Orientation.HORIZONTAL));
    }

    private int indexOf(Task task) {
        return console.rows(Task.class).stream().map(Task::key).toList().indexOf(task.key());
    }

    private double heightOfChosenRow() {
        Node row = console.find(
                ".table-row-cell:chosen",
                node -> node.getPseudoClassStates().contains(PseudoClass.getPseudoClass("chosen")));
        return fx(() -> row.localToScene(0, 0).getY());
    }
}
