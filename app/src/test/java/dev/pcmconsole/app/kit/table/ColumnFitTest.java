package dev.pcmconsole.app.kit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.state.TableState;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ColumnFitTest {
    private static final List<Column<Task>> COLUMNS = new Columns<>(
                    WorkSchemas.TASKS, new Texts(Locale.ENGLISH, Clock.systemUTC()))
            .field("id", 100)
            .field("name", 100)
            .field("user", 100)
            .field("reason", 100)
            .field("queue", 100)
            .priority("name", "reason")
            .build();

    /** One name and one user, no reason, and ids and queues that differ. */
    private static final List<Task> ROWS = List.of(task("1", "ann", "gpu"), task("2", "ann", "cpu"));

    private static final ColumnSurvey SURVEY = ColumnSurvey.NONE.next(COLUMNS, ROWS, List.of());

    @Test
    void anEmptyColumnGivesWayFirstThenOneThatIsTheSameInAllThenTheLeastImportant() {
        assertThat(kept(TableState.DEFAULT, SURVEY, 500)).containsOnly("id", "name", "user", "reason", "queue");
        assertThat(kept(TableState.DEFAULT, SURVEY, 499)).containsOnly("id", "name", "user", "queue");
        assertThat(kept(TableState.DEFAULT, SURVEY, 399)).containsOnly("id", "name", "queue");
        assertThat(kept(TableState.DEFAULT, SURVEY, 299)).containsOnly("id", "name");
        assertThat(kept(TableState.DEFAULT, SURVEY, 10)).containsOnly("name");
    }

    @Test
    void aColumnThatOnceVariedKeepsItsPlaceThroughLaterRounds() {
        ColumnSurvey later =
                SURVEY.next(COLUMNS, List.of(task("1", "ann", "gpu")), ROWS).next(COLUMNS, List.of(), List.of());

        assertThat(kept(TableState.DEFAULT, later, 399)).containsOnly("id", "name", "queue");
    }

    @Test
    void theOperatorsChoicesComeBeforeTheDefaults() {
        TableState saved = new TableState(
                List.of(), Map.of("cpus", true, "id", false), Map.of("name", 150.0), "reason", false, "", List.of());

        assertThat(kept(saved, SURVEY, 400)).containsOnly("name", "cpus", "reason");
        ColumnFit<Task> fit = new ColumnFit<>(COLUMNS, saved, SURVEY);
        Map<String, Double> widths = fit.widths(fit.kept(400), 400);
        assertThat(widths).containsEntry("name", 150.0);
        assertThat(widths.values().stream().mapToDouble(Double::doubleValue).sum())
                .isCloseTo(400, Offset.offset(0.01));
    }

    @Test
    void oneChangedRowMakesAColumnVaried() {
        List<Task> alike = List.of(task("1", "ann", "gpu"), task("2", "ann", "gpu"));
        List<Task> later = List.of(task("1", "bob", "gpu"), alike.get(1));

        assertThat(ColumnSurvey.NONE
                        .next(COLUMNS, alike, List.of())
                        .next(COLUMNS, later, alike)
                        .findings())
                .hasEntrySatisfying("user", found -> assertThat(found.content()).isEqualTo(ColumnSurvey.Content.VARIED))
                .hasEntrySatisfying(
                        "queue", found -> assertThat(found.content()).isEqualTo(ColumnSurvey.Content.SAME));
    }

    private static List<String> kept(TableState saved, ColumnSurvey survey, double room) {
        return new ColumnFit<>(COLUMNS, saved, survey)
                .kept(room).stream().map(Column::id).toList();
    }

    private static Task task(String id, String user, String queue) {
        return Task.of(id, id, "train", TaskKind.HPC).user(user).queue(queue).build();
    }
}
