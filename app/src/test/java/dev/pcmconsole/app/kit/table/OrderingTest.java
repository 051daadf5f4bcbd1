package dev.pcmconsole.app.kit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OrderingTest {
    private static final Comparator<Task> BY_NAME =
            Comparator.comparing(Task::name).thenComparing(Task::key);

    @Test
    void theLeadOfASelectionLeavesARowThatIsTakenOut() {
        List<String> keys = List.of("a", "b", "c", "d");
        List<Task> tasks = keys.stream()
                .map(key -> Task.of(key, "", key, TaskKind.HPC).build())
                .toList();
        Rows<Task> rows = new Rows<>(null, 0, tasks, keys::indexOf, tasks.size(), Map.of(), List.of());
        Selection three = Selection.of("a").toggled("c", rows).toggled("d", rows);

        assertThat(three.toggled("d", rows)).isEqualTo(new Selection(Set.of("a", "c"), "c", "c"));
        assertThat(three.toggled("a", rows).lead()).isEqualTo("d");
        assertThat(Selection.of("a").toggled("a", rows)).isEqualTo(Selection.NONE);
    }

    @Property(seed = "1", tries = 100)
    void itGivesWhatAFreshSortWouldAsRowsComeGoAndChange(@ForAll long seed) {
        Random random = new Random(seed);
        Ordering<Task> ordering = Ordering.empty();
        List<Task> rows = List.of();
        boolean descending = false;
        for (int round = 0; round < 6; round++) {
            Map<String, Task> before = rows.stream().collect(Collectors.toMap(Task::key, row -> row));
            IntStream ids = random.ints(random.nextInt(300), 0, 200).distinct();
            // Most rows are the last round's objects, and they mostly come in the same order.
            rows = (random.nextInt(4) == 0 ? ids : ids.sorted())
                    .mapToObj(id -> before.containsKey("key" + id) && random.nextInt(5) > 0
                            ? before.get("key" + id)
                            : Task.of("key" + id, "", "name" + random.nextInt(9), TaskKind.HPC)
                                    .build())
                    .toList();
            boolean sameOrder = random.nextInt(4) > 0;
            descending ^= !sameOrder;
            Comparator<Task> order = descending ? BY_NAME.reversed() : BY_NAME;
            Predicate<Task> test = task -> !task.name().endsWith("3");

            ordering = ordering.next(rows, order, sameOrder, WorkSchemas.TASKS);
            Ordering.Kept<Task> kept = ordering.keep(new Filter<Task>(List.of()).after(test));

            List<Task> expected = rows.stream().filter(test).sorted(order).toList();
            assertThat(kept.rows()).isEqualTo(expected);
            assertThat(kept.positions().applyAsInt("no such key")).isEqualTo(-1);
            rows.forEach(
                    row -> assertThat(kept.positions().applyAsInt(row.key())).isEqualTo(expected.indexOf(row)));
        }
    }
}
