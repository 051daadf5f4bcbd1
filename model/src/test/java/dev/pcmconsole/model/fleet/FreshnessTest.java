package dev.pcmconsole.model.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

class FreshnessTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");

    @Test
    void theRowsOfAFailedSourceStayAndAreDated() {
        hub.node(hub.participant("1", "east"), "n1");
        assertThat(nodes()).containsExactly(tuple(false, Sketch.NOW));

        hub.turn(SourceState.UNREACHABLE);
        assertThat(nodes()).containsExactly(tuple(true, Sketch.ago(5)));
    }

    @Test
    void aSilentParticipantsRowsAreAsOldAsItsHeartbeatUnlessItsSchedulerAnswers() {
        hub.node(
                hub.participant(
                        "1", "east", row -> row.state(ParticipantState.OFFLINE).lastHeard(Sketch.ago(40))),
                "n2");
        Sketch.Feed lab = sketch.scheduler("lab", "east");
        lab.node(lab.own(), "n1");

        assertThat(nodes()).containsExactly(tuple(false, Sketch.NOW), tuple(true, Sketch.ago(40)));
    }

    @Test
    void inAPartialRoundOnlyTheCarriedRowsAreStale() {
        ParticipantRef east = hub.participant("1", "east");
        hub.node(east, "n1");
        hub.node(east, "n2").origins(List.of(new Origin("hub", "").carried()));
        hub.turn(SourceState.PARTIAL);

        assertThat(nodes()).containsExactly(tuple(false, Sketch.NOW), tuple(true, null));
    }

    @Test
    void aTenantIsStaleOnlyWhenAllItsSourcesAre() {
        hub.tenant("1", "physics", null);
        Sketch.Feed lab = sketch.scheduler("lab", null);
        lab.task(lab.own(), "1", TaskState.RUNNING).tenant("physics");

        hub.turn(SourceState.ERROR);
        assertThat(sketch.fleet().tenants())
                .singleElement()
                .matches(row -> !Freshness.of(sketch.fleet()).isStale(row));
        lab.turn(SourceState.UNAUTHORIZED);
        assertThat(sketch.fleet().tenants()).singleElement().matches(Freshness.of(sketch.fleet())::isStale);
    }

    private List<Tuple> nodes() {
        Freshness freshness = Freshness.of(sketch.fleet());
        return sketch.fleet().nodes().stream()
                .map(node -> tuple(freshness.isStale(node), freshness.asOf(node)))
                .toList();
    }
}
