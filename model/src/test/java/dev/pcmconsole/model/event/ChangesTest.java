package dev.pcmconsole.model.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "East Hall");
    private final Changes changes = new Changes();

    private List<String> next() {
        return changes.in(sketch.fleet()).stream()
                .map(event -> event.name() + " " + event.state())
                .toList();
    }

    @Test
    void theFirstReadingIsTheBaselineButForTasksThatJustEnded() {
        hub.node(east, "n1").state(NodeState.DOWN);
        hub.task(east, "1", TaskState.RUNNING);
        hub.task(east, "2", TaskState.FAILED).ended(Sketch.ago(3));
        hub.task(east, "3", TaskState.FAILED).ended(Sketch.ago(3000));

        assertThat(changes.in(sketch.fleet()))
                .extracting(Event::name, Event::time)
                .containsExactly(tuple("job-2 (2)", Sketch.ago(3)));
        assertThat(next()).isEmpty();
    }

    @Test
    void aChangeIsToldOnceAndTheLoadOfANodeIsNone() {
        NodeBuilder node = hub.node(east, "n1").state(NodeState.IDLE);
        TaskBuilder task = hub.task(east, "1", TaskState.PENDING);
        next();

        node.state(NodeState.ALLOCATED);
        task.state(TaskState.RUNNING);
        hub.task(east, "2", TaskState.PENDING);
        assertThat(next()).containsExactly("job-1 (1) running", "job-2 (2) pending");

        node.state(NodeState.DOWN);
        task.key("other").id("9").state(TaskState.PENDING);
        assertThat(next()).containsExactly("n1 down", "job-1 (9) pending", "job-1 (1) gone");
        assertThat(next()).isEmpty();
    }

    @Test
    void aLostOrPartialSourceChangesNothing() {
        TaskBuilder task = hub.task(east, "1", TaskState.RUNNING);
        String key = task.key();
        next();

        hub.turn(SourceState.UNREACHABLE);
        assertThat(next()).isEmpty();
        hub.turn(SourceState.OK);
        assertThat(next()).isEmpty();

        hub.turn(SourceState.PARTIAL);
        task.key("other");
        assertThat(next()).doesNotContain("job-1 (1) gone");
        task.key(key);
        assertThat(next()).isEmpty();
    }
}
