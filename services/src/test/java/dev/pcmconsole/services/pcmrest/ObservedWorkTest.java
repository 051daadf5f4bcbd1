package dev.pcmconsole.services.pcmrest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.ClusterWork;
import dev.pcmconsole.services.archive.Archives;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the history makes of the demo's AI clusters, in both dialects. */
class ObservedWorkTest extends RestFixture {
    @Test
    void aClusterThatTellsItsCapacityHasHoursAndCompletedTasksOutlastTheList() throws Exception {
        Report report = start(DemoOptions.DEFAULT);
        try (History history = new History(null, false, sources.clock, Message::key);
                Recorder recorder = new Recorder(history, null)) {
            Fleet first = record(recorder, report);
            Fleet fleet = record(recorder, later(Duration.ofMinutes(1)));
            Instant now = sources.clock.instant();

            Map<String, ClusterWork> work = Archives.of(Optional::empty, history, sources.clock)
                    .clusterWork(new Span(now.minus(Duration.ofDays(7)), now), fleet);

            Participant flat = named(fleet.participants(), OTHER_AI);
            assertThat(work.get(flat.key()).cards().known())
                    .isPositive()
                    .isCloseTo(flat.gpus().used() / 60.0, within(1e-9));
            assertThat(work.get(flat.key()).cores().known())
                    .isPositive()
                    .isCloseTo(flat.cpus().used() / 60.0, within(1e-9));
            assertThat(work.get(named(fleet.participants(), AI).key()).cores().known())
                    .isNull();
            assertThat(work)
                    .hasSize(2)
                    .allSatisfy((key, seen) -> assertThat(seen.completed())
                            .isEqualTo(Stream.concat(first.tasks().stream(), fleet.tasks().stream())
                                    .filter(task -> task.state() == TaskState.SUCCEEDED && task.isOn(key))
                                    .map(Task::key)
                                    .distinct()
                                    .count()));
            assertThat(work.values()).anyMatch(seen -> seen.completed() > 0);
        }
    }

    private Fleet record(Recorder recorder, Report report) {
        FleetBuilder sample = Fleets.at(report.time());
        Fleet fleet = sample.sources(
                        List.of(SourceStatusBuilder.builder(sample.sources().get(0))
                                .name("rest")
                                .build()))
                .participants(report.participants())
                .tasks(report.tasks())
                .build();
        recorder.record(fleet, report.time(), Operations.DEFAULT.retention());
        return fleet;
    }
}
