package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.RecordedBackend;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.codec.ReadingCodec;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.PollPlan;
import dev.pcmconsole.services.engine.Statuses;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real window on readings that were stored and read back, after their servers have gone. */
class RecordedFleetTest {
    private final List<byte[]> readings = new ArrayList<>();
    private final Map<String, byte[]> frames = new HashMap<>();

    @Test
    void everyViewShowsTheRecordingAsOfItsOwnTime(@TempDir Path folder) throws Exception {
        recordTheDemo(folder);
        RecordedBackend backend = RecordedBackend.of(TestSources.START, readings, frames);
        Fleet fleet = backend.fleet();

        try (TestConsole console = TestConsole.on(folder, backend)) {
            assertThat(console.text()).contains("1 offline", "08:00:00 UTC");
            for (ViewId view : ViewId.values()) {
                console.show(view);
                assertThat(console.text(".view-title")).isEqualTo(view.title(console.texts));
            }
            for (RowKind kind : RowKind.values()) {
                Row row = fleet.rows(kind).get(0);
                console.open(kind, row);
                assertThat(console.text(".detail-pane")).as("%s", kind).contains(row.name());
            }

            Task task = fleet.tasks().stream()
                    .filter(row -> row.state() == TaskState.RUNNING
                            && row.started() != null
                            && row.origins().get(0).source().equals("harbor-slurm"))
                    .findFirst()
                    .orElseThrow();
            console.open(RowKind.TASKS, task);
            assertThat(console.rows(Task.class)).hasSameSizeAs(fleet.tasks());
            assertThat(console.text(".detail-pane"))
                    .contains(
                            requireNonNullElse(task.arrayId(), task.id()),
                            console.texts.formats().duration(Duration.between(task.started(), TestSources.START)),
                            "This is a recording");
        }
    }

    /** Asks each source directly, in the order in which an engine would find them. */
    private void recordTheDemo(Path folder) throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        SourceOpener opener = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD);
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock)) {
            Path file = folder.resolve("demo.yaml");
            demo.writeConfig(file);
            List<Connection> connections = new ConfigParser(
                            SourceTypes.ALL, new UserFolders(folder, folder, folder, folder))
                    .read(file)
                    .connections();
            opener.lend(connections);
            Map<String, Report> reports = new HashMap<>();
            for (Connection connection : connections) {
                reports.put(connection.name(), read(opener, connection));
            }
            for (PollPlan.Target target :
                    PollPlan.of(connections, reports::get, new PrometheusType()).targets()) {
                Connection connection = target.connection();
                Report report = connection.followed() ? read(opener, connection) : reports.get(connection.name());
                SourceStatus status = SourceStatusBuilder.builder(Statuses.loading(connection))
                        .state(SourceState.OK)
                        .lastGood(clock.instant())
                        .build();
                readings.add(ReadingCodec.encode(new Reading(status, report, target.claims())));
            }
        } finally {
            opener.lend(List.of());
        }
    }

    private Report read(SourceOpener opener, Connection connection) throws SourceException {
        try (SourceOpener.Opened opened = opener.open(connection)) {
            Report report = opened.source().read();
            if (opened.source() instanceof GpuPast server) {
                List<GpuFrame> past =
                        server.past(report.time().minusSeconds(300), report.time(), Set.of(GpuMetric.LOAD));
                frames.put(connection.name(), ReadingCodec.encode(new FrameRing(past)));
            }
            return report;
        }
    }
}
