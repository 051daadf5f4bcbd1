package dev.pcmconsole.model.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TotalsTest {
    private final Sketch sketch = new Sketch();

    @Test
    void staleFiguresAreLeftOutAndTheCoverageSaysSo() {
        Sketch.Feed live = sketch.scheduler("live", null);
        Sketch.Feed lost = sketch.scheduler("lost", null);
        for (Sketch.Feed site : List.of(live, lost)) {
            site.node(site.own(), "n1").cpus(Pool.of(8, 6, 2));
            site.task(site.own(), "1", TaskState.RUNNING);
            site.task(site.own(), "2", TaskState.PENDING).count(3);
            site.task(site.own(), "3", TaskState.FAILED);
        }
        lost.turn(SourceState.UNREACHABLE);

        Totals totals = Totals.of(sketch.fleet());

        assertThat(totals.cpus()).isEqualTo(Pool.of(8, 6, 2));
        assertThat(totals)
                .extracting(Totals::running, Totals::pending, Totals::staleTasks)
                .containsExactly(1L, 3L, 4L);
        assertThat(totals).extracting(Totals::covered, Totals::participants).containsExactly(1, 2);
        assertThat(totals).extracting(Totals::answeringSources, Totals::sources).containsExactly(1L, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOADING", "PARTIAL", "UNREACHABLE"})
    void whatNoSourceHasToldIsUnknownAndNotZero(SourceState state) {
        sketch.scheduler("lab", null).turn(state);

        Totals totals = Totals.of(sketch.fleet());

        assertThat(totals)
                .extracting(Totals::running, Totals::pending, Totals::gpuLoad)
                .containsOnlyNulls();
        assertThat(totals.gpus()).isEqualTo(Pool.UNKNOWN);
    }

    @Test
    void theLoadIsTheMeanOfTheMeasuredCardsAlone() {
        Sketch.Feed cards = sketch.metrics("cards").claim(null, Map.of());
        cards.card("a", "n1", 90.0);
        cards.card("b", "n1", 30.0);
        cards.card("c", "n1", null);

        assertThat(Totals.of(sketch.fleet()))
                .extracting(Totals::gpuLoad, Totals::measuredGpus)
                .containsExactly(60.0, 2);
    }
}
