package dev.pcmconsole.model.alert;

import static dev.pcmconsole.model.Sketch.NOW;
import static dev.pcmconsole.model.Sketch.ago;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An Alertmanager's alerts, through the merge and the book. */
class ForeignAlertsTest {
    private static final String CARD = "7e57ca4d-0000-4000-8000-000000000001";
    private static final String COPY = "alertname=nodeDown source=pcm-console key=nodeDown:east severity=warning";

    private final Sketch sketch = new Sketch();
    private final Sketch.Feed pages = sketch.alertmanager("pages");
    private final Sketch.Feed east = sketch.scheduler("east", null);
    private final AlertBook book = new AlertBook();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            instance=cn01.example.org:9100 | NODES cn01 | east
            node=twin | '' |
            node=twin cluster=West | NODES twin | west
            node=twin site=e1 | NODES twin | east
            node=cn01 cluster=west | PARTICIPANTS west | west
            UUID=GPU-7E57CA4D-0000-4000-8000-000000000001 | GPUS cn01 · GPU 0, NODES cn01 | east
            Hostname=cn01 gpu=0 | GPUS cn01 · GPU 0, NODES cn01 | east
            Hostname=cn01 gpu=5 | NODES cn01 | east
            namespace=lab pod=chat-1 | SERVING lab/chat | east
            namespace=lab deployment=chat-v1 pod=kube-state-metrics-0 | SERVING lab/chat | east
            namespace=monitoring pod=dcgm exported_namespace=lab exported_pod=train-0 | TASKS job-7 | east
            namespace=other pod=chat-1 | '' |
            hpc_job=7 | '' |
            hpc_job=7 node=cn01 | TASKS job-7, NODES cn01 | east
            """)
    void labelsLinkItToTheOneRowThatFits(String labels, String subjects, String participant) {
        Sketch.Feed west = sketch.scheduler("west", null);
        east.node(east.own(), "cn01");
        east.node(east.own(), "twin");
        west.node(west.own(), "twin");
        east.serving("chat", "chat-0", "chat-1").parts(List.of(new Part("Deployment", "chat-v1", "")));
        east.task(east.own(), "7", TaskState.RUNNING).pods(List.of("lab/train-0"));
        west.task(west.own(), "7", TaskState.RUNNING);
        sketch.metrics("gpus")
                .claim("east", Map.of("site", "e1"))
                .card(CARD, "cn01", 5.0)
                .labels(Map.of("site", "e1"));
        pages.alert(labels);

        ForeignAlert linked = sketch.fleet().foreignAlerts().get(0);

        assertThat(linked.subjects().stream()
                        .map(subject -> subject.kind() + " " + subject.name().replaceFirst(" \\(.*", ""))
                        .collect(Collectors.joining(", ")))
                .isEqualTo(subjects);
        assertThat(linked.participantName()).isEqualTo(participant);
    }

    @Test
    void itFiresAtOnceUnderItsOwnNameOnItsNodeAndIsNeverYoungerThanNow() {
        east.node(east.own(), "cn01");
        pages.alert("alertname=Disk/Full node=cn01 severity=page").since(NOW.plusSeconds(300));

        Fleet fleet = AlertBook.once(sketch.fleet(), Thresholds.DEFAULT);

        assertThat(new RowAlerts(fleet).of(fleet.nodes().get(0)))
                .extracting(
                        alert -> alert.finding().ruleName(),
                        Alert::state,
                        Alert::severity,
                        Alert::since,
                        alert -> alert.finding().board())
                .containsExactly(tuple("Disk/Full", AlertState.FIRING, Severity.CRITICAL, NOW, Board.NODES));
    }

    @Test
    void aCopyIsFoldedIntoOursWithItsSilenceAlsoJustAfterOursHasEnded() {
        NodeBuilder node = east.node(east.own(), "cn01").state(NodeState.DOWN).since(ago(10));
        pages.alert(COPY)
                .silences(List.of(new Silence("pages", "s", "a=b", NOW.plusSeconds(30), "bob", "works", false)));

        assertThat(at(0))
                .extracting(Alert::id, alert -> alert.handling().silencedBy())
                .containsExactly(tuple("nodeDown:east", "bob"));
        assertThat(at(40)).extracting(Alert::quiet).containsExactly(false);

        node.state(NodeState.IDLE);
        at(50);
        at(120);
        assertThat(at(130)).extracting(Alert::state).containsExactly(AlertState.RESOLVED);
    }

    @Test
    void aCopyOfAnAlertThatThisConsoleLacksStandsForItselfOnceAllSourcesAreHeard() {
        pages.alert(COPY);
        east.turn(SourceState.LOADING);
        assertThat(at(0)).isEmpty();

        east.turn(SourceState.OK);
        assertThat(at(1)).extracting(Alert::foreign).containsExactly(true);
    }

    @Test
    void oneFromAnEarlierRunIsNotResolvedByAServerThatHasJustStarted() {
        pages.alert("alertname=Old");
        Alert stored = AlertBuilder.builder(at(0).get(0)).remote(null).build();
        Fleet empty =
                FleetBuilder.builder(sketch.fleet()).foreignAlerts(List.of()).build();
        Fleet restarted = FleetBuilder.builder(empty)
                .sources(empty.sources().stream()
                        .map(source -> SourceStatusBuilder.builder(source)
                                .notes(List.of(Message.of(ForeignAlert.RESTARTED)))
                                .build())
                        .toList())
                .build();
        AlertBook next = new AlertBook();
        next.restore(List.of(stored));

        assertThat(next.advance(restarted, Thresholds.DEFAULT, NOW)).isEmpty();
        assertThat(next.advance(empty, Thresholds.DEFAULT, NOW))
                .extracting(AlertChange::step)
                .containsExactly(AlertChange.Step.RESOLVED);
    }

    private List<Alert> at(int seconds) {
        book.advance(sketch.fleet(), Thresholds.DEFAULT, NOW.plusSeconds(seconds));
        return book.alerts(Map.of(), NOW.plusSeconds(seconds));
    }
}
