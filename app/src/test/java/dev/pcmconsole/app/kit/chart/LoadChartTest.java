package dev.pcmconsole.app.kit.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadChartTest {
    @TempDir
    Path folder;

    @Test
    void theOverviewsChartSurvivesARestartThoughNoSourceKeepsThePast() throws HistoryException {
        TestClock clock = new TestClock(TestSources.START);
        Texts texts = new Texts(Locale.ENGLISH, clock);
        Path file = folder.resolve("history.sqlite");
        try (History history = new History(file, false, clock, texts::get);
                Recorder recorder = new Recorder(history, file)) {
            for (int minute = 0; minute < 5; minute++) {
                recorder.record(Fleets.at(clock.instant()).build(), clock.instant(), Operations.DEFAULT.retention());
                clock.advance(Duration.ofMinutes(1));
            }
        }

        try (History again = new History(file, true, clock, texts::get)) {
            PastLoad past = again.load(TestSources.START);
            for (Fleet fleet : List.of(
                    Fleets.at(clock.instant()).build(),
                    Fleets.at(clock.instant()).gpus(List.of()).build())) {
                assertThat(LoadChart.of(ScopedFleet.of(fleet, Scope.ALL), fleet.participants(), past, texts)
                                .lines())
                        .singleElement()
                        .satisfies(line -> {
                            assertThat(line.name()).isEqualTo("east");
                            assertThat(line.series().statistics())
                                    .matches(values -> values.getCount() == 5 && values.getAverage() == 50);
                        });
            }
        }
    }
}
