package dev.pcmconsole.app.view.ai;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextArea;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

/** The window on a REST coordinator and nothing else. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestOnlyConformance {
    private static final String KESTREL = "Kestrel AI";
    private static final String LAB = "星渚 AI Lab";

    private TestConsole console;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(
                folder,
                Clock.systemUTC(),
                DemoOptions.DEFAULT,
                DemoConnections.REST_ONLY,
                text -> text.replace("    submitFormat:", "    maxTasks: 150\n    submitFormat:"));
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void everyViewWorks() {
        for (ViewId view : EnumSet.complementOf(EnumSet.of(ViewId.WALL))) {
            console.show(view);
            assertThat(console.text()).as("%s", view).doesNotContainPattern("\\bnull\\b|Optional\\[|Message\\[");
            if (EnumSet.of(ViewId.PARTICIPANTS, ViewId.TENANTS, ViewId.QUEUES, ViewId.TASKS, ViewId.SERVING, ViewId.AI)
                    .contains(view)) {
                assertThat(console.rows(Row.class)).as("%s", view).isNotEmpty();
            }
        }
        assertThat(console.fleet().gpus()).hasSize(200).allMatch(card -> card.participant() != null);
        console.show(ViewId.NODES);
        assertThat(console.text()).contains("pcm-grpc");
        console.show(ViewId.TASKS);
        assertThat(console.text()).contains("Only the newest 150 of");
    }

    @Test
    void theViewComparesClustersAndShowsALogAndTheLibrary() throws IOException {
        chooseCluster(LAB);

        assertThat(console.rows(Participant.class))
                .extracting(Participant::name)
                .contains(KESTREL, LAB);
        assertThat(console.text(".ai-summary"))
                .contains(LAB, "inferred", "910B, GPU", "CPU cores", "/ 96", "Storage", "point");
        console.awaitText(LAB + " · instance 0");
        console.awaitText("INFO");
        assertThat(console.text()).contains("Only the newest 150 of");
        console.click("普通话语料");
        console.awaitText("conformer");
        console.click("mnist");
        console.picture("ai");

        chooseCluster(KESTREL);
        assertThat(console.text(".ai-summary"))
                .contains("not reported", "/ 72", "8 × L40S", "64 cores", "Sizes for inference");
        console.awaitText("Tasks completed");
        assertThat(console.text(".ai-summary")).contains("Observed by the console", "GPU-hours", "Core-hours");
        console.picture("ai-sizes");
    }

    @Test
    void codeIsEditedComparedAndUploaded() throws IOException {
        chooseCluster(KESTREL);
        console.click("cnn");
        console.click("Open code…");
        console.awaitText("The editor holds the same code.");
        TextArea editor = (TextArea) console.find("ai.code", TextArea.class::isInstance);

        console.fill("ai.code", fx(() -> editor.getText()).replace("EPOCHS = 30", "EPOCHS = 45"));
        assertThat(console.text(".diff"))
                .contains("-EPOCHS = 30", "+EPOCHS = 45")
                .doesNotContain("+BATCH_SIZE");
        console.choose("ai.code.other", LAB);
        console.awaitText("+BATCH_SIZE");
        console.picture("code");
        confirm();
        console.awaitText("The code was uploaded.");
        console.click("Close");

        assertThat(lastWrite().body()).contains("EPOCHS = 45", cluster(KESTREL).id());
        console.click("Open code…");
        console.awaitText("EPOCHS = 45");
        console.click("Discard");
    }

    @Test
    void anAiTaskIsSubmittedCopiedAndDeleted() throws IOException {
        chooseCluster(KESTREL);
        console.click("Submit AI task…");
        console.click("#review");
        assertThat(console.text()).contains("This is needed.");
        console.fill("ai.submit.name", "digits");
        console.click(LAB);
        console.choose("ai.dataset", "cifar10");
        console.choose("ai.algorithm", "vit-base");
        console.choose("ai.strategy", "staticWeight");
        console.fill("ai.submit.environment", "KEY=typed-secret");
        assertThat(console.text()).contains("Not listed by " + LAB, "offers 1 × L40S, 2 × L40S");
        console.picture("submit-ai");
        confirm();
        console.awaitText("✗ " + LAB);
        assertThat(console.text()).contains("✓ " + KESTREL);
        console.picture("submit-ai-result");
        console.click("Close");

        // The pane's buttons change when the task starts, so a click must not come at that moment.
        Fleet fleet = console.awaitFleet(now -> now.tasks().stream()
                .anyMatch(task -> task.name().equals("digits")
                        && task.participant() != null
                        && task.state() == TaskState.RUNNING));
        console.open(
                RowKind.TASKS,
                fleet.tasks().stream()
                        .filter(task -> task.name().equals("digits"))
                        .findFirst()
                        .orElseThrow());
        console.click("Submit a copy…");
        console.choose("ai.card", "GPU");
        int before = console.demo().writes().size();
        console.demo().dropAfterNextWrite();
        confirm();
        console.awaitText("The coordinator has it");
        assertThat(console.demo().writes()).hasSize(before + 1);
        assertThat(lastWrite().body())
                .contains(
                        "digits-copy",
                        "cifar10",
                        "vit-base",
                        "staticWeightMap",
                        "KEY=typed-secret",
                        cluster(LAB).id());
        console.click("Close");

        console.click("Delete…");
        console.awaitText("The job may go on running");
        console.click("#confirm");
        console.click("Close");
        console.awaitFleet(
                now -> now.tasks().stream().noneMatch(task -> task.name().equals("digits")));
        assertThat(audit()).contains("digits-copy").doesNotContain("typed-secret");
    }

    @Test
    void aClusterIsAddedEditedAndRemoved() throws IOException {
        console.show(ViewId.PARTICIPANTS);
        console.click(".table-toolbar .menu-button.accent");
        console.click("Add cluster…");
        assertThat(console.text()).contains("slurm_arm", "may not pick up a changed address");
        console.choose("clusters.adapter", "HPC gateway");
        console.fill("clusters.field.name", "slurm_arm");
        console.fill("clusters.field.nickname", "Eastgate");
        console.fill("clusters.field.password", "typed-secret");
        console.picture("cluster-add");
        confirm();
        console.click("Close");

        console.open(RowKind.PARTICIPANTS, cluster("Eastgate"));
        console.click("Edit cluster…");
        assertThat(console.text()).contains("came without its token");
        console.fill("clusters.field.nickname", "Westgate");
        console.picture("cluster-edit");
        confirm();
        console.click("Close");
        assertThat(lastWrite().body())
                .contains("typed-secret", cluster("Westgate").id());

        console.click("Remove cluster…");
        assertThat(console.find("#confirm", any -> true).isDisabled()).isTrue();
        console.fill("#confirm-phrase", "Westgate");
        console.picture("cluster-remove");
        console.click("#confirm");
        console.click("Close");
        console.awaitFleet(now -> now.participants().size() == 3);
        assertThat(audit())
                .contains("cluster.add", "cluster.edit", "cluster.remove")
                .doesNotContain("typed-secret");
    }

    @Test
    void aStoppedInstanceIsStartedAndStoppedFromTheServingTable() {
        ServingJob stopped = console.fleet().serving().stream()
                .filter(job -> job.health() == ServingHealth.STOPPED)
                .findFirst()
                .orElseThrow();
        console.open(RowKind.SERVING, stopped);
        console.click("Start…");
        console.click("#confirm");
        console.click("Close");
        console.awaitFleet(now -> now.serving().stream().noneMatch(job -> job.health() == ServingHealth.STOPPED));

        console.click("Stop…");
        console.click("#confirm");
        console.click("Close");
        assertThat(lastWrite().route()).contains("stopDeployInstance", "id=" + stopped.id());
    }

    private void chooseCluster(String name) {
        console.show(ViewId.AI);
        console.robot.clickOn(console.find(name, node -> node.getParent() instanceof TableRow), Motion.DIRECT);
        console.settle();
    }

    private void confirm() {
        console.click("#review");
        console.click("#confirm");
    }

    private Participant cluster(String name) {
        return console
                .awaitFleet(now ->
                        now.participants().stream().anyMatch(row -> row.name().equals(name)))
                .participants()
                .stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String audit() throws IOException {
        return Files.readString(console.auditFile());
    }

    private DemoWrite lastWrite() {
        List<DemoWrite> writes = console.demo().writes();
        return writes.get(writes.size() - 1);
    }
}
