package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NarrowingTest {
    private final Fleet fleet = twoSites();

    private static Fleet twoSites() {
        Sketch sketch = new Sketch();
        Sketch.Feed hub = sketch.coordinator("hub");
        ParticipantRef east = hub.participant("1", "east");
        ParticipantRef west = hub.participant("2", "west");
        hub.node(east, "e1");
        hub.node(west, "w1");
        hub.task(east, "1", TaskState.RUNNING).tenant("both");
        hub.task(west, "2", TaskState.RUNNING).tenant("both");
        hub.task(west, "3", TaskState.RUNNING).tenant("local");
        Sketch.Feed cards = sketch.metrics("cards").claim("west", Map.of());
        cards.card("held", "w1", 50.0).owners(List.of(GpuOwner.pod("local", "p")));
        cards.card("free", "w1", 0.0);
        return sketch.fleet();
    }

    @Test
    void aParticipantsScopeRecountsItsTenants() {
        Fleet east = Narrowing.apply(fleet, new Scope("hub/1", null));

        assertThat(east.nodes()).extracting(Node::name).containsExactly("e1");
        assertThat(east.gpus()).isEmpty();
        assertThat(east.tenants())
                .extracting(Tenant::name, Tenant::runningTasks)
                .containsExactly(tuple("both", 1L));
        assertThat(east.sources()).isEqualTo(fleet.sources());
    }

    @Test
    void aTenantsScopeKeepsItsOwnWorkAndTheSitesThatItUses() {
        Fleet local = Narrowing.apply(fleet, new Scope(null, "local"));

        assertThat(local.tasks()).extracting(Task::id).containsExactly("3");
        assertThat(local.gpus()).extracting(Gpu::key).containsExactly("held");
        assertThat(local.nodes()).extracting(Node::name).containsExactly("w1");
        assertThat(local.tenants()).extracting(Tenant::name).containsExactly("local");
    }

    @Test
    void aScopeThatFitsNothingIsEmptyAndNotEverything() {
        for (Scope scope : List.of(new Scope("hub/1", "local"), new Scope("gone", null), new Scope(null, "gone"))) {
            assertThat(RowKind.values())
                    .allMatch(kind -> Narrowing.apply(fleet, scope).rows(kind).isEmpty());
        }
        assertThat(Narrowing.apply(fleet, Scope.ALL)).isSameAs(fleet);
    }
}
