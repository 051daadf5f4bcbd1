package dev.pcmconsole.app.kit.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoWrite;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.testing.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The forms that write to Slurm and to the registry, in one window on the demo, whose clock stands still. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FormsTest {
    private static final String HARBOR = "Harbor Point HPC";
    private static final String RIDGEWAY = "ridgeway-campus";

    private TestConsole console;
    private int earlierWrites;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(
                folder,
                new TestClock(Instant.parse("2026-03-02T08:00:00Z")),
                DemoOptions.DEFAULT,
                DemoConnections.ALL,
                text -> text + "followMetricsUrls: false\n");
        console.resize(1280, 720);
    }

    @AfterAll
    void stop() {
        console.close();
    }

    @BeforeEach
    void countWrites() {
        earlierWrites = console.demo().writes().size();
    }

    @Test
    void aJobIsCheckedWhileTypedAndSentOnceThoughItsConnectionDrops() {
        startJob("fold-7", HARBOR);
        console.choose("submit.queue", "debug");
        console.fill("submit.time", "2h");
        console.fill("submit.gpus", "2");
        console.fill("submit.environment", "MODE=hunter2");
        console.click("#review");
        assertThat(console.text())
                .contains("This queue: limit is 1 h.", "This queue: no GPUs.", "Some fields need attention.");

        console.click(RIDGEWAY + " / accel");
        assertThat(console.text()).doesNotContain("This queue:");
        console.demo().dropAfterNextWrite();
        send("Submitted as job");

        assertThat(writes())
                .singleElement()
                .satisfies(write -> assertThat(write.connection() + write.body())
                        .startsWith(RIDGEWAY)
                        .contains("accel", "gpu:2", "hunter2"));
        assertThat(submitted("fold-7"))
                .extracting(Task::queue, Task::gpus, Task::wallSeconds)
                .containsExactly("accel", 2L, new Limit(7200));
        assertThat(console.auditFile()).content().contains("fold-7").doesNotContain("hunter2");
    }

    @Test
    void aJobGoesThroughTheCoordinatorWhereThereIsNoSlurm() {
        startJob("relax-3", "Tidewater Arm");
        console.choose("submit.queue", "arm");
        send("1 of 1 done");

        assertThat(writes())
                .singleElement()
                .satisfies(write -> assertThat(write.route() + write.body()).contains("commitHpcTask", "relax-3"));
    }

    @Test
    void aWaitingTaskIsExplainedAndItsCopyGoesWhereItFits() {
        Task waiting = first(
                console.fleet().tasks(),
                task -> "Resources".equals(task.reason()) && HARBOR.equals(task.participantName()) && task.gpus() <= 4);
        console.open(RowKind.TASKS, waiting);
        assertThat(console.text(".detail-pane"))
                .contains(
                        "It needs " + waiting.gpus() + " GPU",
                        "queue gpu has 0 free. (inferred)",
                        "Where it would fit",
                        "more queues\nno GPUs",
                        RIDGEWAY + " / accel",
                        "× L40S");

        console.click("Submit a copy…");

        console.fill("submit.name", "copy-1 --token hush");
        console.fill("submit.time", "1h");
        console.choose("submit.participant", RIDGEWAY);
        console.choose("submit.queue", "accel");
        send("Submitted as job");

        assertThat(submitted("copy-1 --token " + Masking.MASK))
                .extracting(
                        Task::nodes,
                        Task::cpus,
                        Task::gpus,
                        Task::tenant,
                        task -> task.spec().workDir())
                .containsExactly(
                        waiting.nodes(),
                        waiting.cpus(),
                        waiting.gpus(),
                        waiting.tenant(),
                        waiting.spec().workDir());

        console.open(RowKind.TASKS, submitted("copy-1 --token " + Masking.MASK));
        console.click("Submit a copy…");
        console.click("#review");
        assertThat(console.text()).contains("stands for a hidden secret");
        console.press(KeyCode.ESCAPE);
    }

    @Test
    void aNodeIsDrainedWithAReasonAndResumed() {
        Actions actions = console.backend.actions();
        Node node = first(
                console.fleet().nodes(),
                row -> row.state() == NodeState.MIXED
                        && actions.offer(NodeActions.Drain.class, row) instanceof Offer.Ready);
        console.open(RowKind.NODES, node);
        console.click("Drain…");
        console.fill("drain.fact.reason", "loose cable");
        send("takes no new jobs");
        console.awaitFleet(fleet -> fleet.nodes().stream()
                .anyMatch(row -> row.key().equals(node.key()) && "loose cable".equals(row.reason())));

        console.click("Resume…");
        confirm("back in service");

        console.awaitFleet(fleet -> fleet.nodes().stream().noneMatch(row -> "loose cable".equals(row.reason())));
        assertThat(writes()).hasSize(2);
    }

    @Test
    void aTenantAndItsParticipantAreRegistered() throws IOException {
        console.show(ViewId.TENANTS);
        console.click("Register tenant…");
        console.fill("federation.fact.name", "optics");
        console.demo().dropAfterNextWrite();
        send("Registered optics");
        console.awaitFleet(fleet ->
                fleet.tenants().stream().anyMatch(tenant -> tenant.name().equals("optics")));

        console.show(ViewId.PARTICIPANTS);
        SubmitSteps.openForm(console, "Register participant…");
        console.fill("federation.fact.name", "Lens Lab");
        console.choose("federation.fact.type", "HPC");
        console.choose("federation.fact.tenant", "optics");
        console.fill("federation.fact.address", "lens.example.org");
        console.fill("federation.fact.token", "hunter3");
        console.fill("federation.nodes", "lens[1-3] os=Rocky");
        console.fill("federation.queues", "grind hosts=lens[1-2] wallTime=2:00:00");
        console.picture("register-participant");
        send("Registered Lens Lab");
        assertThat(console.awaitFleet(fleet -> fleet.queues().stream()
                                .anyMatch(queue -> queue.name().equals("grind")))
                        .nodes())
                .filteredOn(node -> node.queues().contains("grind"))
                .extracting(node -> node.name() + " " + node.system())
                .containsExactly("lens1 Rocky", "lens2 Rocky");

        console.awaitFleet(fleet -> fleet.participants().stream()
                .anyMatch(row -> row.name().equals("Lens Lab") && "optics".equals(row.tenant())));
        assertThat(writes()).hasSize(2);
        assertThat(console.auditFile()).content().contains("Lens Lab").doesNotContain("hunter3");
    }

    @Test
    void anEditKeepsTheRestOfTheRecordAndRemovesNoLabel() {
        Participant before =
                first(console.fleet().participants(), row -> row.name().equals(HARBOR));
        console.open(RowKind.PARTICIPANTS, before);
        console.click("Edit…");
        console.fill("federation.labels", "tier=gold");
        assertThat(console.text()).contains("cannot remove a label");
        console.fill(
                "federation.labels",
                "tier=gold\n"
                        + before.labels().entrySet().stream()
                                .map(Object::toString)
                                .collect(Collectors.joining("\n")));
        send("Saved " + HARBOR);

        Fleet fleet = console.awaitFleet(
                now -> now.participant(before.key()).orElseThrow().labels().containsKey("tier"));
        Participant after = fleet.participant(before.key()).orElseThrow();
        assertThat(after.profile()).isEqualTo(before.profile());
        assertThat(after.labels()).containsAllEntriesOf(before.labels());
        assertThat(fleet.participants())
                .filteredOn(row -> row.name().equals(HARBOR))
                .hasSize(1);
        assertThat(writes())
                .singleElement()
                .satisfies(write -> assertThat(write.body()).contains(DemoFederation.PLANTED_SECRET));
    }

    private void startJob(String name, String participant) {
        console.show(ViewId.TASKS);
        SubmitSteps.openForm(console, "Submit HPC job…");
        console.fill("submit.name", name);
        console.fill("submit.folder", "/scratch/ops");
        console.fill("submit.script", "./run");
        console.choose("submit.participant", participant);
    }

    private void send(String outcome) {
        console.click("#review");
        confirm(outcome);
    }

    private void confirm(String outcome) {
        SubmitSteps.confirm(console, outcome);
    }

    private Task submitted(String name) {
        Predicate<Task> named = task -> task.name().equals(name);
        List<Task> tasks = console.awaitFleet(fleet -> fleet.tasks().stream().anyMatch(named))
                .tasks();
        assertThat(tasks).filteredOn(named).hasSize(1);
        return first(tasks, named);
    }

    private List<DemoWrite> writes() {
        return console.demo().writes().stream().skip(earlierWrites).toList();
    }

    private static <R> R first(List<R> rows, Predicate<R> wanted) {
        return rows.stream().filter(wanted).findFirst().orElseThrow();
    }
}
