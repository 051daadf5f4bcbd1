package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.FilteredList;
import javafx.collections.transformation.SortedList;
import javafx.scene.Scene;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** The Tasks view with 100,000 rows: what an update costs the FX thread, and how soon a keystroke shows. */
final class TableWork {
    private static final int ROWS = 100_000;

    private TableWork() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            TestConsole console = LargeFleet.atRest(folder);
            List<Task> tasks = exactly(console.fleet().tasks());
            console.show(ViewId.TASKS);
            console.filter("-tenant:test");
            show(console, tasks);
            console.click("Name");

            Readings ours = Readings.warm("ms", 45, round -> {
                changeOnePercent(tasks, round, tasks::set);
                double before = Gauges.fxCpuMillis();
                show(console, tasks);
                return Gauges.fxCpuMillis() - before;
            });
            Readings keys = Typing.keystrokes(console);
            Readings theirs = observableLists(tasks);
            double ratio = theirs.median() / ours.median();
            Bench.row(
                    "FX-thread time for a 1% update of 100,000 sorted, filtered tasks",
                    ours,
                    text("%.0f times less than `FilteredList` and `SortedList`: %s", ratio, theirs),
                    "100 times less",
                    ratio >= 100);
            Typing.row("Keystroke to filtered rows, 100,000 tasks", keys, 50);
            grouped(console, tasks);
        });
    }

    private static void grouped(TestConsole console, List<Task> tasks) {
        List<String> ways = List.of("Tenant", "Queue", "Participant", "State", "Array", "User");
        double[] regrouping = IntStream.range(0, 3 * ways.size())
                .mapToDouble(round -> millisOfMenuItem(console, ways.get(round % ways.size())))
                .toArray();
        double[] opening = IntStream.range(0, 21)
                .mapToDouble(
                        round -> millisOfMenuItem(console, round % 2 == 0 ? "Open all groups" : "Close all groups"))
                .toArray();
        Readings update = Readings.warm("ms", 30, round -> {
            changeOnePercent(tasks, round, tasks::set);
            double before = Gauges.fxCpuMillis();
            show(console, tasks);
            return Gauges.fxCpuMillis() - before;
        });
        Bench.row("Grouping 100,000 tasks, in each of six ways", Readings.of("ms", regrouping), "");
        Typing.row("Opening or closing all their groups", Readings.of("ms", opening), 100);
        Bench.row("FX-thread time for a 1% update of them, grouped and open", update, "");
        Typing.row("Keystroke to filtered groups, 100,000 tasks", Typing.keystrokes(console), 100);
    }

    /** From the choice in the Group menu to its lines on screen. */
    private static double millisOfMenuItem(TestConsole console, String label) {
        MenuButton menu = (MenuButton) console.find("#group-by", any -> true);
        MenuItem item = fx(() -> {
            menu.show();
            menu.hide();
            return menu.getItems().stream()
                    .filter(other -> label.equals(other.getText()))
                    .findFirst()
                    .orElseThrow();
        });
        console.settle();
        return Gauges.millisUntilShown(console, item::fire);
    }

    /** The demo has only about so many, so some may stand twice under another key. */
    static List<Task> exactly(List<Task> tasks) {
        return IntStream.range(0, ROWS)
                .mapToObj(i -> i < tasks.size()
                        ? tasks.get(i)
                        : TaskBuilder.builder(tasks.get(i % tasks.size()))
                                .key("copy/" + i)
                                .build())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static void changeOnePercent(List<Task> tasks, int round, BiConsumer<Integer, Task> set) {
        for (int i = round; i < ROWS; i += 100) {
            Task task = tasks.get(i);
            set.accept(
                    i,
                    TaskBuilder.builder(task)
                            .name(task.name() + "r")
                            .elapsedSeconds((long) round)
                            .build());
        }
    }

    static void show(TestConsole console, List<Task> tasks) {
        ScopedFleet fleet = ScopedFleet.of(
                FleetBuilder.builder(console.fleet()).tasks(List.copyOf(tasks)).build(), Scope.ALL);
        fx(() -> console.shell().navigator().view().show(fleet));
        console.settle();
    }

    private static Readings observableLists(List<Task> tasks) {
        ObservableList<Task> all = FXCollections.observableArrayList(tasks);
        TableView<Task> table = fx(() -> {
            TableView<Task> made = new TableView<>(new SortedList<>(
                    new FilteredList<>(all, task -> !"test".equals(task.tenant())), Comparator.comparing(Task::name)));
            made.setFixedCellSize(30);
            for (Field<Task> field : WorkSchemas.TASKS.fields().subList(0, 8)) {
                TableColumn<Task, String> column = new TableColumn<>(field.name());
                column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(field.plain(cell.getValue())));
                made.getColumns().add(column);
            }
            new Scene(made, 1600, 900).snapshot(null);
            return made;
        });
        return Readings.warm("ms", 6, round -> {
            double before = Gauges.fxCpuMillis();
            fx(() -> {
                changeOnePercent(all, round, all::set);
                table.layout();
            });
            return Gauges.fxCpuMillis() - before;
        });
    }
}
