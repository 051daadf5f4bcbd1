package dev.pcmconsole.model.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.ai.Resource;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.model.task.TaskState;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulesTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "East Hall");
    private final Sketch.Feed cards = sketch.metrics("cards").claim(east.key(), Map.of());

    private Fleet judged() {
        return AlertBook.once(sketch.fleet(), Thresholds.DEFAULT);
    }

    private List<Message> headlines() {
        return judged().alerts().stream()
                .map(alert -> alert.finding().headline())
                .toList();
    }

    @Test
    void aHealthyFleetHasNoAlert() {
        hub.node(east, "n1").state(NodeState.DRAINED).disk(new Space(100, 6L, false));
        cards.card("a", "n1", 0.0).temperatureC(84.0).owners(List.of(GpuOwner.pod("lab", "notebook")));

        assertThat(headlines()).isEmpty();
    }

    @Test
    void aSilentParticipantIsOneAlertThatNamesWhomItHits() {
        ParticipantRef west = hub.participant(
                "2", "west", row -> row.state(ParticipantState.OFFLINE).lastHeard(Sketch.ago(9)));
        hub.node(west, "n1").state(NodeState.DOWN);
        hub.task(west, "1", TaskState.PENDING).tenant("a").submitted(Sketch.ago(5000));
        hub.task(west, "2", TaskState.SUCCEEDED).tenant("b");

        assertThat(judged().alerts()).singleElement().satisfies(alert -> {
            assertThat(alert)
                    .extracting(Alert::state, Alert::severity, Alert::since)
                    .containsExactly(AlertState.FIRING, Severity.CRITICAL, Sketch.ago(9));
            assertThat(alert.finding().tenants()).containsExactly("a");
            assertThat(alert.finding().detail().arguments()).first().isEqualTo(Message.of("common.tasks", 1L));
        });
    }

    @Test
    void oneCauseIsOneAlertWhoseLinkFindsItsRows() throws FilterException {
        for (String name : List.of("a", "b")) {
            hub.node(east, name).state(NodeState.DOWN).since(Sketch.ago(5));
            cards.card(name, "n3", 99.0).temperatureC(92.4).faults(List.of(new GpuFault(GpuFault.Kind.XID, 79L)));
        }
        hub.node(east, "n3").state(NodeState.IDLE);

        assertThat(headlines())
                .containsExactly(
                        Message.of("alerts.severalFaulty", 2, "n3"),
                        Message.of("alerts.nodesDown", 2),
                        Message.of("alerts.severalHot", 2, "n3", 92L));
        assertThat(judged().nodes())
                .filteredOn(Filter.parse(
                        judged().alerts().get(1).finding().link().filter(), SiteSchemas.NODES, Clock.systemUTC()))
                .extracting(Node::name)
                .containsExactly("a", "b");
    }

    @Test
    void aQueueBacksUpOnlyWithABacklogAndNoRoomAndThenAnswersForItsTasks() {
        hub.queue(east, "full").gpus(Pool.of(8, 8, 0));
        hub.queue(east, "roomy").cpus(Pool.of(100, 50, 50));
        hub.queue(east, "busy").cpus(Pool.of(100, 100, 0));
        hub.task(east, "1", TaskState.PENDING).queue("full").submitted(Sketch.ago(5000));
        hub.task(east, "2", TaskState.PENDING).queue("full,roomy").count(10).submitted(Sketch.ago(20));
        hub.task(east, "3", TaskState.PENDING).queue("roomy").held(true).submitted(Sketch.ago(5000));

        assertThat(headlines()).containsExactly(Message.of("alerts.queueFull", "full", "East Hall"));
        assertThat(judged().alerts().get(0).since()).isEqualTo(Sketch.ago(20));

        hub.task(east, "4", TaskState.PENDING).queue("roomy").submitted(Sketch.ago(13 * 60));
        assertThat(headlines()).contains(Message.of("alerts.overdue", 1L, Duration.ofHours(12)));
    }

    @Test
    void failuresAmongManySuccessesAreNoBurst() {
        IntStream.range(0, 30)
                .forEach(id -> hub.task(east, "" + id, id < 10 ? TaskState.FAILED : TaskState.SUCCEEDED)
                        .ended(Sketch.ago(1)));

        assertThat(headlines()).isEmpty();
    }

    @Test
    void lowDisksStorageAndBalancesAreFound() {
        hub.node(east, "n1").disk(new Space(100, 4L, false));
        Usage storage = new Usage("STORAGE", "", new Amount(100, "TB"), new Amount(2, "TB"));
        hub.participant(
                "2",
                "ai",
                row -> row.cluster(ClusterBuilder.builder()
                        .id("2")
                        .adapter(new Adapter("hub", "1", "a", ParticipantType.AI))
                        .resources(List.of(new Resource(storage, List.of())))
                        .balance(new Amount(12.5, ""))
                        .build()));

        assertThat(headlines())
                .containsExactlyInAnyOrder(
                        Message.of("alerts.disks", 1),
                        Message.of("alerts.storage", "ai"),
                        Message.of("alerts.balance", "ai"));
    }

    @Test
    void aServiceWithNoInstanceIsCriticalAndCountsFromItsCondition() {
        ServingJob job = ServingJob.of("chat", "1", "chat", ServingType.CUSTOM)
                .participant(east)
                .desired(3L)
                .available(0L)
                .health(ServingHealth.NOT_READY)
                .belowDesiredSince(Sketch.ago(6))
                .origins(List.of(new Origin("hub", "")))
                .build();
        Fleet fleet = FleetBuilder.builder(sketch.fleet()).serving(List.of(job)).build();

        assertThat(AlertBook.once(fleet, Thresholds.DEFAULT).alerts())
                .extracting(Alert::state, Alert::severity)
                .containsExactly(tuple(AlertState.FIRING, Severity.CRITICAL));

        ServingJob undeployed = ServingJobBuilder.builder(job).desired(0L).build();
        assertThat(AlertBook.once(
                                FleetBuilder.builder(fleet)
                                        .serving(List.of(undeployed))
                                        .build(),
                                Thresholds.DEFAULT)
                        .alerts())
                .extracting(alert -> alert.finding().headline())
                .containsExactly(Message.of("alerts.notServing", "chat"));
    }

    @Test
    void aScopeKeepsItsOwnAlertsAndThoseOfSources() {
        ParticipantRef west = hub.participant("2", "west");
        hub.node(east, "n1").state(NodeState.DOWN);
        hub.node(west, "n1").state(NodeState.DOWN);
        cards.turn(SourceState.ERROR);

        assertThat(Narrowing.apply(judged(), new Scope(west.key(), null)).alerts())
                .extracting(Alert::id)
                .containsExactly("sourceFailing:cards", "nodeDown:hub/2");
    }

    @Test
    void aQueueAlertsWhenItIsDownOrClosedWithWaitingWork() {
        hub.queue(east, "up").state("UP").open(true);
        hub.queue(east, "down").state("DOWN").open(false);
        hub.queue(east, "stuck").state("DOWN").open(false);
        hub.queue(east, "retired").state("INACTIVE").open(false);
        hub.queue(east, "draining").state("DRAIN").open(false);
        hub.task(east, "1", TaskState.PENDING).queue("stuck").submitted(Sketch.ago(5000));
        hub.task(east, "2", TaskState.PENDING).queue("draining");
        hub.task(east, "3", TaskState.PENDING).queue("retired").held(true);
        hub.task(east, "4", TaskState.PENDING).queue("up");

        assertThat(judged().alerts())
                .extracting(Alert::id, Alert::severity)
                .containsExactlyInAnyOrder(
                        tuple("queueClosed:hub/1/stuck", Severity.CRITICAL),
                        tuple("queueClosed:hub/1/down", Severity.WARNING),
                        tuple("queueClosed:hub/1/draining", Severity.WARNING));
    }

    @Test
    void aDownQueuesAlertEndsOnlyWhenItIsSeenOpen() {
        QueueBuilder queue = hub.queue(east, "gpu").state("DOWN").open(false);
        AlertBook book = new AlertBook();
        Function<Integer, AlertState> after = minutes -> {
            book.advance(sketch.fleet(), Thresholds.DEFAULT, Sketch.ago(-minutes));
            return book.alerts(Map.of(), Sketch.ago(-minutes)).get(0).state();
        };
        assertThat(Stream.of(0, 2).map(after)).containsExactly(AlertState.PENDING, AlertState.FIRING);

        queue.state(null).open(null);
        assertThat(Stream.of(3, 9).map(after)).containsOnly(AlertState.FIRING);

        queue.state("UP").open(true);
        assertThat(Stream.of(10, 11).map(after)).containsExactly(AlertState.FIRING, AlertState.RESOLVED);
    }
}
