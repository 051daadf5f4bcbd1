package dev.pcmconsole.model.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.TaskState;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AttentionTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "East Hall");
    private final Sketch.Feed cards = sketch.metrics("cards").claim(east.key(), Map.of());

    @Test
    void aHealthyFleetNeedsNoAttention() {
        hub.node(east, "n1").state(NodeState.DRAINED);
        cards.card("a", "n1", 99.0).temperatureC(84.0);

        assertThat(headlines()).isEmpty();
    }

    @Test
    void aSilentParticipantIsOneConcernWhateverItsLastReportHeld() {
        ParticipantRef west = hub.participant(
                "2", "west", row -> row.state(ParticipantState.OFFLINE).lastHeard(Sketch.ago(9)));
        hub.node(west, "n1").state(NodeState.DOWN);
        hub.task(west, "1", TaskState.RUNNING).tenant("a");
        hub.task(west, "2", TaskState.SUCCEEDED).tenant("b");

        assertThat(Attention.of(sketch.fleet()))
                .containsExactly(new Concern(
                        Concern.Severity.CRITICAL,
                        Message.of("attention.silent", "west"),
                        Message.of(
                                "attention.affected", Message.of("common.tasks", 1), Message.of("common.tenants", 1L)),
                        Sketch.ago(9),
                        Link.toRow(RowKind.PARTICIPANTS, west.key())));
    }

    @Test
    void theGravestComesFirstAndOneCauseIsOneConcern() {
        hub.turn(SourceState.PARTIAL);
        hub.node(east, "n1").state(NodeState.DOWN);
        hub.node(east, "n2").state(NodeState.DOWN);
        cards.card("a", "n3", 99.0).temperatureC(85.0);
        cards.card("b", "n3", 99.0).temperatureC(92.4);

        assertThat(headlines())
                .containsExactly(
                        Message.of("attention.severalHot", 2, "n3", 92L),
                        Message.of("attention.sourcePartial", "hub"),
                        Message.of("attention.nodesDown", 2));
    }

    @Test
    void aConcernsFilterFindsItsRows() throws FilterException {
        hub.node(east, "n1").state(NodeState.DOWN);
        hub.node(east, "n2").state(NodeState.DOWN);
        hub.node(east, "n3").state(NodeState.IDLE);
        Fleet fleet = sketch.fleet();

        String filter = Attention.of(fleet).get(0).link().filter();

        assertThat(fleet.nodes())
                .filteredOn(Filter.parse(filter, SiteSchemas.NODES, Clock.fixed(Sketch.NOW, ZoneOffset.UTC)))
                .extracting(Node::name)
                .containsExactly("n1", "n2");
    }

    @Test
    void aHotCardOfALostSourceIsOnlyALostSource() {
        cards.card("a", "n1", 99.0).temperatureC(95.0);
        cards.turn(SourceState.UNREACHABLE);

        assertThat(headlines()).containsExactly(Message.of("attention.sourceFailing", "cards"));
    }

    @Test
    void aQueueIsFullOnlyWithABacklogAndNoRoom() {
        hub.queue(east, "full").gpus(Pool.of(8, 8, 0));
        hub.queue(east, "roomy").cpus(Pool.of(100, 50, 50)).gpus(Pool.of(0, 0, 0));
        hub.queue(east, "unknown");
        hub.queue(east, "busy").cpus(Pool.of(100, 100, 0));
        hub.task(east, "1", TaskState.PENDING).queue("full,roomy,unknown").count(10);

        assertThat(headlines()).containsExactly(Message.of("attention.queueFull", "full", "East Hall"));
    }

    @Test
    void aCardIsHeldButIdleOnlyWithTheHistoryToShowIt() {
        Gpu card = cards.card("a", "n1", 0.0)
                .owners(List.of(GpuOwner.pod("lab", "notebook")))
                .build();
        assertThat(headlines()).isEmpty();

        FrameRing ring = FrameRing.EMPTY;
        for (int minutes = 20; minutes >= 0; minutes--) {
            ring = ring.add(Sketch.ago(minutes), Duration.ofMinutes(1), List.of(card));
        }
        sketch.remember("cards", ring);

        assertThat(Attention.of(sketch.fleet()))
                .extracting(Concern::headline, Concern::since)
                .containsExactly(tuple(Message.of("attention.idle", 1), Sketch.ago(20)));
    }

    private List<Message> headlines() {
        return Attention.of(sketch.fleet()).stream().map(Concern::headline).toList();
    }
}
