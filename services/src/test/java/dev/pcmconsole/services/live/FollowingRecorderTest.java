package dev.pcmconsole.services.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alert.Webhook;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.HandScheduler;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.JournalWriter;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A follower with no connection, on a journal that the test writes. */
class FollowingRecorderTest {
    private final TestClock clock = new TestClock(TestSources.START);
    private final HandScheduler scheduler = new HandScheduler(clock);
    private final Config config = new Config(
            Path.of("config.yaml"), false, false, List.of(), TenantAliases.NONE, IdleRule.DEFAULT, Operations.DEFAULT);
    private final History history = new History(null, false, clock, Message::key);
    private final JournalWriter recorder = new JournalWriter(history);
    private final Engine engine = new Engine(
            config,
            Appetite.LIVE,
            new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD),
            SourceTypes.METRICS,
            scheduler);
    private final Watch watch = new Watch(
            engine::fleet,
            engine::config,
            history,
            new Recorder(history, null),
            new Webhook(config::operations, Map.of(), scheduler, Message::key),
            scheduler,
            clock);
    private final Following following = new Following(engine, watch, "db:5432/pcm", clock);

    @AfterEach
    void close() {
        engine.close();
        history.close();
    }

    @Test
    void withNothingRecordedItSaysSoAndIsNotAnEmptyFederation() {
        Fleet fleet = afterAsking(Duration.ofSeconds(1));

        assertThat(fleet.sourcesOf(RowKind.TASKS))
                .extracting(SourceStatus::state, SourceStatus::messages)
                .containsExactly(tuple(SourceState.UNREACHABLE, List.of(Message.of("team.nothingRecorded"))));
    }

    @Test
    void aSilentRecorderMakesEverythingOldWithOneAlertUntilItWritesAgain() {
        record();
        Fleet live = afterAsking(Duration.ofSeconds(19));
        assertThat(watch.pulse(live).state()).isEqualTo(Pulse.State.LIVE);
        assertThat(live.alerts()).extracting(Alert::id, Alert::blind).containsExactly(tuple("nodeDown:east", false));

        clock.advance(Duration.ofMinutes(1));
        Fleet silent = afterAsking(Duration.ofSeconds(1));
        assertThat(watch.pulse(silent).state()).isEqualTo(Pulse.State.OLD);
        assertThat(silent.nodes()).isNotEmpty().allMatch(Freshness.of(silent)::isStale);
        assertThat(silent.alerts())
                .extracting(Alert::id, Alert::state, Alert::blind)
                .containsExactlyInAnyOrder(
                        tuple("nodeDown:east", AlertState.FIRING, true),
                        tuple("sourceFailing:" + Following.RECORDER, AlertState.FIRING, false));

        record();
        assertThat(watch.pulse(afterAsking(Duration.ofSeconds(1))).state()).isEqualTo(Pulse.State.LIVE);
    }

    @Test
    void aRecordingThatEndedLongAgoIsOldFromTheFirstLook() {
        record();
        clock.advance(Duration.ofMinutes(2));

        assertThat(watch.pulse(afterAsking(Duration.ofSeconds(1))).state()).isEqualTo(Pulse.State.OLD);
    }

    private void record() {
        Instant now = clock.instant();
        List<Reading> readings = List.of(new Reading(
                Fleets.at(now).build().sources().get(0),
                ReportBuilder.builder()
                        .time(now)
                        .nodes(List.of(Fleets.node(NodeState.DOWN)))
                        .build(),
                List.of(new Claim("east", null, Map.of()))));
        Fleet fleet = AlertBook.once(
                FleetMerge.merge(now, readings, TenantAliases.NONE, new GpuHistory(Map.of(), IdleRule.DEFAULT)),
                Thresholds.DEFAULT);
        recorder.write(
                Moment.of(fleet, readings, TenantAliases.NONE, RecentPast.NONE),
                fleet,
                now,
                Operations.DEFAULT.retention());
    }

    private Fleet afterAsking(Duration wait) {
        following.ask();
        scheduler.pass(wait);
        following.checkSilence();
        scheduler.pass(Duration.ofMillis(200));
        watch.judge();
        return watch.fleet();
    }
}
