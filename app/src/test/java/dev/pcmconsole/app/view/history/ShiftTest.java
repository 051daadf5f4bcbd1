package dev.pcmconsole.app.view.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alert.Webhook;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.HandScheduler;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shift on the demo, through its real servers and clients, on a clock that the test moves. */
class ShiftTest {
    private static final String HARBOR = "Harbor Point HPC";
    private static final String RIDGEWAY = "ridgeway-campus";

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(TestSources.START);
    private final HandScheduler scheduler = new HandScheduler(clock);
    private final Texts texts = new Texts(Locale.ENGLISH, clock);
    private final List<String> steps = new ArrayList<>();
    private Engine engine;
    private Watch watch;

    @AfterEach
    void stop() {
        engine.close();
        watch.close();
    }

    @Test
    void incidentsRaiseAndClearExactlyTheirAlertsAndTheHandoverAfterARestartListsThem() throws Exception {
        Path file = folder.resolve("config.yaml");
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock)) {
            demo.writeConfig(file);
            start(file);
            assertThat(pass(1))
                    .containsExactlyInAnyOrder(
                            "fired participantSilent 云杉超算",
                            "fired gpuHot cp-train01",
                            "fired gpuIdle Northwind Cloud",
                            "fired queueBackedUp gpu",
                            "fired quotaFull life-sciences",
                            "fired nodeDown rw-cn07");

            demo.incidents().setSilent("Northwind Cloud", true);
            demo.incidents().setDown(RIDGEWAY, "rw-cn07", false);
            demo.incidents().failJobs(RIDGEWAY, 25);
            assertThat(pass(6))
                    .containsExactlyInAnyOrder(
                            "fired participantSilent Northwind Cloud",
                            "escalated participantSilent Northwind Cloud",
                            "resolved nodeDown rw-cn07",
                            "fired failureBurst " + RIDGEWAY);

            stop();
            scheduler.pass(Duration.ofMinutes(10));
            start(file);
            assertThat(pass(3)).containsExactly("resolved failureBurst " + RIDGEWAY);

            demo.incidents().setSilent("Northwind Cloud", false);
            assertThat(pass(3)).containsExactly("resolved participantSilent Northwind Cloud");
        }
        assertThat(pass(3))
                .containsExactlyInAnyOrder(
                        "fired sourceFailing federation",
                        "fired sourceFailing " + RIDGEWAY,
                        "fired sourceFailing harbor-slurm",
                        "fired sourceFailing 澄浦智算/metrics");
        stop();

        start(file);
        Handover handover = watch.history().handover(new Span(TestSources.START, clock.instant()));
        assertThat(HandoverText.of(handover, Map.of(), List.of(), false, texts).markdown())
                .containsSubsequence(
                        "Not observed: 2026-03-02 08:07 to 2026-03-02 08:17",
                        "## Alerts still open: 9",
                        "Queue gpu on " + HARBOR + " is full",
                        "## Alerts resolved: 3",
                        "Northwind Cloud has stopped sending heartbeats",
                        "tasks failed within 10 min",
                        "Node rw-cn07 is down",
                        "## Changes",
                        "Offline → Online",
                        "rw-cn07** · Down → ",
                        "## Tasks that ended",
                        RIDGEWAY);
        assertThat(handover.tasks().get(0).failed()).isGreaterThanOrEqualTo(25);
        pass(1);
        assertThat(watch.pastLoad().participants()).isNotEmpty();
    }

    /** With only the sources that are polled: those that are pushed to keep their own time. */
    private void start(Path file) throws ConfigException {
        Config all = new ConfigParser(SourceTypes.ALL, UserFolders.of("Linux", folder, Map.of())).read(file);
        List<Connection> polled = all.connections().stream()
                .filter(connection ->
                        Set.of("pcm-grpc", "slurm").contains(connection.type().name()))
                .map(connection -> ConnectionBuilder.builder(connection)
                        .refresh(Duration.ofSeconds(40))
                        .build())
                .toList();
        Config config = new Config(file, false, true, polled, all.aliases(), all.idle(), all.operations());
        Path historyFile = History.fileFor(folder, file);
        History history = new History(historyFile, false, clock, texts::get);
        engine = new Engine(
                config,
                Appetite.LIVE,
                new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD),
                new PrometheusType(),
                scheduler);
        Watch started = new Watch(
                engine::fleet,
                engine::config,
                history,
                new Recorder(history, historyFile),
                new Webhook(config::operations, Map.of(), scheduler, texts::get),
                scheduler,
                clock);
        watch = started;
        engine.subscribe(fleet -> started.poke());
        watch.subscribe(changes -> changes.forEach(change -> steps.add(Names.of(change.step()) + " "
                + change.alert().finding().rule().key() + " " + change.alert().name())));
        engine.start();
    }

    private List<String> pass(int minutes) {
        steps.clear();
        scheduler.pass(Duration.ofMinutes(minutes));
        return List.copyOf(steps);
    }
}
