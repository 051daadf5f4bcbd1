package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteMergeTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");

    @Test
    void namesakesAndEqualIdsOfTwoCoordinatorsStayApart() {
        hub.participant("1", "slurm_arm");
        hub.participant("2", "slurm_arm");
        sketch.coordinator("rest").participant("1", "slurm_arm");

        assertThat(sketch.fleet().participants())
                .extracting(Participant::key)
                .containsExactly("hub/1", "hub/2", "rest/1");
    }

    @Test
    void aDirectConnectionIsItsOwnParticipantEvenBesideANamesake() {
        hub.participant("1", "lab");
        sketch.scheduler("lab", null);

        assertThat(sketch.fleet().participants())
                .extracting(Participant::key, Participant::name, Participant::type)
                .containsExactly(
                        tuple("hub/1", "lab", ParticipantType.UNKNOWN), tuple("lab", "lab", ParticipantType.HPC));
    }

    @ParameterizedTest
    @ValueSource(strings = {"41", "East", "EAST", "hub/41"})
    void aDirectConnectionEnrichesTheParticipantThatItNames(String participant) {
        ParticipantRef east = hub.participant("41", "East");
        Sketch.Feed lab = sketch.scheduler("lab", participant);
        lab.node(lab.own(), "n1").cpus(Pool.of(8, 2, 6));

        Fleet fleet = sketch.fleet();

        assertThat(fleet.participants()).singleElement().satisfies(row -> {
            assertThat(row.ref()).isEqualTo(east);
            assertThat(row.cpus()).isEqualTo(Pool.of(8, 2, 6));
            assertThat(row.origins()).extracting(Origin::source).containsExactly("lab", "hub");
        });
        assertThat(fleet.nodes()).extracting(Node::participant).containsExactly(east);
    }

    @Test
    void anAmbiguousNameIsAnErrorThatListsTheIdsAndEnrichesNobody() {
        hub.participant("1", "slurm_arm");
        hub.participant("2", "slurm_arm");
        Sketch.Feed lab = sketch.scheduler("lab", "slurm_arm");
        lab.node(lab.own(), "n1");

        Fleet fleet = sketch.fleet();

        SourceStatus status = fleet.source("lab").orElseThrow();
        assertThat(status.state()).isEqualTo(SourceState.ERROR);
        assertThat(status.messages())
                .containsExactly(Message.of("source.ambiguousParticipant", "slurm_arm", 2, "1, 2"));
        assertThat(fleet.nodes()).extracting(Node::participant).containsExactly(lab.own());
    }

    @Test
    void anUnknownNameCreatesOneParticipantForAllThatGiveIt() {
        sketch.metrics("gpus").claim("inference", Map.of()).card("a", "n1", 10.0);
        sketch.scheduler("lab", "inference");

        Fleet fleet = sketch.fleet();

        assertThat(fleet.participants()).extracting(Participant::name).containsExactly("inference");
        assertThat(fleet.gpus()).extracting(Gpu::participantName).containsExactly("inference");
    }

    @Test
    void nodesAndQueuesOfOneNameOnTwoSitesNeverMerge() {
        for (ParticipantRef site : List.of(hub.participant("1", "arm"), hub.participant("2", "arm"))) {
            hub.node(site, "n1");
            hub.queue(site, "batch");
        }

        assertThat(sketch.fleet().nodes()).extracting(Node::key).containsExactly("hub/1/n1", "hub/2/n1");
        assertThat(sketch.fleet().queues()).extracting(Queue::key).containsExactly("hub/1/batch", "hub/2/batch");
    }

    @Test
    void theSchedulersNodeAndQueueWinAndTheCoordinatorFillsTheirGaps() {
        ParticipantRef east = hub.participant("1", "east");
        hub.node(east, "n1").state(NodeState.IDLE).architecture("aarch64");
        hub.queue(east, "batch").state("DOWN").chargeRate("2");
        Sketch.Feed lab = sketch.scheduler("lab", "east");
        lab.node(lab.own(), "n1").state(NodeState.DRAINED);
        lab.queue(lab.own(), "batch").state("UP");

        Fleet fleet = sketch.fleet();

        assertThat(fleet.nodes())
                .extracting(Node::state, Node::architecture)
                .containsExactly(tuple(NodeState.DRAINED, "aarch64"));
        assertThat(fleet.nodes().get(0).origins()).extracting(Origin::source).containsExactly("lab", "hub");
        assertThat(fleet.queues()).extracting(Queue::state, Queue::chargeRate).containsExactly(tuple("UP", "2"));
    }

    @Test
    void aNodeThatTheCoordinatorListsUnderAnotherNameIsNotCountedTwice() {
        hub.node(hub.participant("1", "east"), "10.0.0.1").cpus(Pool.of(8, 0, 8));
        Sketch.Feed lab = sketch.scheduler("lab", "east");
        lab.node(lab.own(), "n1").cpus(Pool.of(8, 8, 0));

        assertThat(sketch.fleet().participants().get(0).cpus()).isEqualTo(Pool.of(8, 8, 0));
    }

    @Test
    void aLostCoordinatorLeavesItsParticipantsUnknownAndNotOffline() {
        hub.participant("1", "east");
        hub.participant("2", "west");
        sketch.scheduler("lab", "west");
        hub.turn(SourceState.UNREACHABLE);

        assertThat(sketch.fleet().participants())
                .extracting(Participant::state)
                .containsExactly(ParticipantState.UNKNOWN, ParticipantState.ONLINE);
    }

    @Test
    void taskCountsAreZeroOnlyWhereTheSchedulerWasReadInFull() {
        sketch.scheduler("read", null);
        sketch.scheduler("unread", null).turn(SourceState.LOADING);
        sketch.scheduler("half-read", null).turn(SourceState.PARTIAL);

        assertThat(sketch.fleet().participants())
                .extracting(Participant::runningTasks)
                .containsExactly(0L, null, null);
    }
}
