package dev.pcmconsole.model.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AlertBookTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "East Hall");
    private final Sketch.Feed cards = sketch.metrics("cards").claim(east.key(), Map.of());
    private final AlertBook book = new AlertBook();
    private Thresholds thresholds = Thresholds.DEFAULT;
    private Instant now = Sketch.NOW;

    /** Lets that many minutes pass, with a reading in each, and returns the steps. */
    private List<String> pass(int minutes) {
        List<String> steps = new ArrayList<>();
        for (int i = 0; i < minutes; i++) {
            book.advance(sketch.fleet(), thresholds, now)
                    .forEach(change -> steps.add(
                            Names.of(change.step()) + " " + change.alert().id()));
            now = now.plusSeconds(60);
        }
        return steps;
    }

    private List<Alert> alerts() {
        return book.alerts(Map.of(), now);
    }

    @Test
    void evidenceWithItsOwnTimeFiresAtOnceAndWithoutOneStartsPending() {
        hub.node(east, "n1").state(NodeState.DOWN).since(Sketch.ago(30));
        cards.card("a", "n2", 99.0).temperatureC(90.0);

        assertThat(pass(1)).containsExactly("fired nodeDown:hub/1");
        assertThat(alerts())
                .extracting(Alert::state, Alert::since)
                .containsExactly(tuple(AlertState.FIRING, Sketch.ago(30)), tuple(AlertState.PENDING, Sketch.NOW));
        assertThat(pass(2)).containsExactly("fired gpuHot:hub/1/n2");
    }

    @Test
    void aServiceIsSaturatedOnlyWhileRequestsWaitForAFullCache() {
        sketch.scheduler("cluster", null).serving("chat", "chat-0");
        PodMetricsBuilder pod = sketch.metrics("servers").claim(null, Map.of()).scrape("chat-0");
        pod.waiting(4.0).cachePercent(50.0);
        assertThat(pass(10)).isEmpty();
        pod.waiting(0.0).cachePercent(99.0);
        assertThat(pass(10)).isEmpty();

        pod.waiting(4.0);
        assertThat(pass(4)).isEmpty();
        assertThat(pass(3)).singleElement().asString().startsWith("fired servingSaturated");

        pod.waiting(0.0);
        assertThat(pass(10)).singleElement().asString().startsWith("resolved servingSaturated");
    }

    @Test
    void errorsAlertUnlessTheyAreVeryFewAndALostScrapeIsNoRecovery() {
        sketch.scheduler("cluster", null).serving("chat", "chat-0");
        PodMetricsBuilder pod = sketch.metrics("servers").claim(null, Map.of()).scrape("chat-0");
        pod.answers(0.004).errors(0.004);
        assertThat(pass(10)).isEmpty();

        pod.answers(10.0).errors(6.0);
        assertThat(pass(3)).singleElement().asString().startsWith("fired servingErrors");
        assertThat(alerts()).extracting(Alert::severity).containsExactly(Severity.CRITICAL);

        pod.current(false);
        assertThat(pass(10)).noneMatch(step -> step.startsWith("resolved"));
    }

    @Test
    void theHeatOfACardCountsFromItsSamples() {
        GpuBuilder card = cards.card("a", "n1", 99.0);
        FrameRing ring = FrameRing.EMPTY;
        for (int minutes = 20; minutes >= 0; minutes--) {
            ring = ring.add(
                    Sketch.ago(minutes),
                    Duration.ofMinutes(1),
                    List.of(card.temperatureC(minutes > 7 ? 70.0 : 90.0).build()));
        }
        sketch.remember("cards", ring);

        assertThat(pass(1)).containsExactly("fired gpuHot:hub/1/n1");
        assertThat(alerts().get(0).since()).isEqualTo(Sketch.ago(7));
    }

    @Test
    void aSpikeNeverFiresAndAValueAroundTheThresholdFiresOnce() {
        GpuBuilder card = cards.card("a", "n1", 99.0);
        List<String> steps = new ArrayList<>();
        for (double celsius : new double[] {90, 70, 90, 70}) {
            card.temperatureC(celsius);
            steps.addAll(pass(1));
        }
        assertThat(steps).isEmpty();
        assertThat(alerts()).isEmpty();

        for (double celsius : new double[] {86, 84, 86, 81, 86, 79}) {
            card.temperatureC(celsius);
            steps.addAll(pass(3));
        }
        assertThat(steps).containsExactly("fired gpuHot:hub/1/n1", "resolved gpuHot:hub/1/n1");
    }

    @Test
    void oneGoodReadingDoesNotResolve() {
        NodeBuilder node = hub.node(east, "n1").state(NodeState.DOWN);
        assertThat(pass(3)).hasSize(1);

        node.state(NodeState.IDLE);
        assertThat(pass(1)).isEmpty();
        node.state(NodeState.DOWN);
        assertThat(pass(5)).isEmpty();
    }

    @Test
    void aMissingReadingResolvesNothing() {
        GpuBuilder card = cards.card("a", "n1", 99.0).temperatureC(95.0);
        pass(3);

        card.temperatureC(null);
        assertThat(pass(10)).isEmpty();
        assertThat(alerts())
                .singleElement()
                .matches(alert -> alert.blind() && Freshness.of(sketch.fleet()).isStale(alert));

        card.key("another").temperatureC(50.0);
        assertThat(pass(60)).isEmpty();
        now = now.plus(Duration.ofDays(1));
        assertThat(pass(2)).containsExactly("resolved gpuHot:hub/1/n1");
    }

    @ParameterizedTest
    @EnumSource(names = {"UNREACHABLE", "UNAUTHORIZED"})
    void aLostCoordinatorIsOneAlertAndSaysNothingOfItsParticipants(SourceState lost) {
        hub.participant("2", "west", row -> row.state(ParticipantState.OFFLINE).lastHeard(Sketch.ago(9)));
        hub.node(east, "n1").state(NodeState.DOWN).since(Sketch.ago(9));
        assertThat(pass(1)).hasSize(2);

        hub.turn(lost);
        assertThat(pass(10)).containsExactly("fired sourceFailing:hub");
        hub.turn(SourceState.OK);
        assertThat(pass(10)).containsExactly("resolved sourceFailing:hub");
    }

    @Test
    void aNodeThatLeavesAPartialListIsNotMended() {
        NodeBuilder node = hub.node(east, "n1").state(NodeState.DOWN);
        pass(3);

        node.name("n2").state(NodeState.IDLE);
        hub.turn(SourceState.PARTIAL);
        assertThat(pass(5)).containsExactly("fired sourceFailing:hub");
        hub.turn(SourceState.OK);
        assertThat(pass(2)).contains("resolved nodeDown:hub/1");
    }

    @Test
    void aFailureThatWorsensEscalatesOnce() {
        hub.turn(SourceState.PARTIAL);
        List<String> steps = pass(2);
        for (SourceState state : List.of(SourceState.ERROR, SourceState.PARTIAL, SourceState.ERROR)) {
            hub.turn(state);
            steps.addAll(pass(1));
        }

        assertThat(steps).containsExactly("fired sourceFailing:hub", "escalated sourceFailing:hub");
    }

    @Test
    void aBurstOutlastsTheSchedulersMemoryAndEndsWithItsWindow() {
        List<TaskBuilder> tasks = IntStream.range(0, 10)
                .mapToObj(id -> hub.task(east, "" + id, TaskState.FAILED).ended(Sketch.ago(1)))
                .toList();
        assertThat(pass(1)).containsExactly("fired failureBurst:hub/1");

        tasks.forEach(
                task -> task.key("new" + task.key()).state(TaskState.RUNNING).ended(null));
        assertThat(pass(8)).isEmpty();
        assertThat(pass(2)).containsExactly("resolved failureBurst:hub/1");
    }

    @Test
    void aRestoredAlertIsNotRaisedAgainAndWaitsForItsSource() {
        NodeBuilder node = hub.node(east, "n1").state(NodeState.DOWN);
        AlertBook earlier = new AlertBook();
        earlier.advance(sketch.fleet(), thresholds, Sketch.ago(60));
        earlier.advance(sketch.fleet(), thresholds, Sketch.ago(50));
        book.restore(earlier.alerts(Map.of(), now));

        hub.turn(SourceState.LOADING);
        assertThat(pass(5)).isEmpty();
        hub.turn(SourceState.OK);
        assertThat(pass(5)).isEmpty();
        assertThat(alerts().get(0).since()).isEqualTo(Sketch.ago(60));
        node.state(NodeState.IDLE);
        assertThat(pass(2)).containsExactly("resolved nodeDown:hub/1");
    }

    @Test
    void aSchedulerThatAnswersBeforeItsCoordinatorRaisesItsAlertOnce() {
        Sketch.Feed lab = sketch.scheduler("lab", "East Hall");
        lab.node(lab.own(), "n1").state(NodeState.DOWN).since(Sketch.ago(30));

        hub.turn(SourceState.LOADING);
        assertThat(pass(1)).isEmpty();
        hub.turn(SourceState.OK);
        assertThat(pass(5)).containsExactly("fired nodeDown:hub/1");
    }

    @Test
    void anAcknowledgementEndsWithItsAlertAndASilenceWithItsTime() {
        NodeBuilder node = hub.node(east, "n1").state(NodeState.DOWN);
        pass(3);
        Map<String, Handling> handled = Map.of("nodeDown:hub/1", new Handling(now, now.plusSeconds(3600), "on it"));
        assertThat(book.alerts(handled, now).get(0).handling().acknowledged()).isNotNull();

        node.state(NodeState.IDLE);
        pass(3);
        node.state(NodeState.DOWN);
        pass(3);
        assertThat(book.alerts(handled, now).get(0).handling())
                .matches(handling -> handling.silenced() && handling.acknowledged() == null);
        assertThat(book.alerts(handled, now.plusSeconds(3600)).get(0).handling())
                .isEqualTo(Handling.NONE);
        assertThat(alerts()).extracting(Alert::key).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void thresholdsComeFromTheConfiguration() {
        cards.card("a", "n1", 99.0).temperatureC(75.0);
        hub.node(east, "n1").state(NodeState.DOWN).since(Sketch.ago(30));
        thresholds = new Thresholds(
                Map.of(
                        AlertRule.GPU_HOT,
                        new Thresholds.Tuning(true, 70, Duration.ZERO),
                        AlertRule.NODE_DOWN,
                        new Thresholds.Tuning(false, 0, Duration.ZERO)),
                Duration.ZERO);

        assertThat(pass(1)).containsExactly("fired gpuHot:hub/1/n1");
    }
}
