package dev.pcmconsole.app.kit.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.RealSshd;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives the window against a live cluster, and looks at the effect with Slurm's own commands. */
class RealSlurmWindowConformance {
    private final RealSlurm slurm = RealSlurm.running();

    @TempDir
    Path folder;

    @BeforeEach
    @AfterEach
    void emptyTheCluster() {
        slurm.cancelEverything();
    }

    @Test
    void aJobFromTheFormIsHeldReleasedRunAndCancelled() throws Exception {
        String blocker = slurm.submit("sleep 900", "--partition=gpu", "--gpus=4");
        slurm.awaitState(blocker, "RUNNING");
        try (TestConsole console = connect()) {
            console.show(ViewId.TASKS);
            SubmitSteps.openForm(console, "Submit HPC job…");
            console.fill("submit.name", "from-the-form");
            console.fill("submit.folder", slurm.work().toString());
            console.choose("submit.queue", "gpu");
            console.fill("submit.cores", "3");
            console.fill("submit.gpus", "2");
            console.fill("submit.time", "13h");
            assertThat(console.text()).contains("This queue: limit is 12 h.");
            console.fill("submit.time", "10m");
            console.fill("submit.environment", "WORD=你好");
            console.fill("submit.script", "echo \"$WORD from $SLURMD_NODENAME\"\nsleep 900");
            console.click("#review");
            SubmitSteps.confirm(console, "Submitted as job");
            String id = slurm.run("squeue", "-h", "-n", "from-the-form", "-o", "%A");
            assertThat(squeue(id, "%T|%u|%P|%C|%b|%l"))
                    .isEqualTo("PENDING|%s|gpu|3|%sgpu:2|10:00"
                            .formatted(RealSlurm.READER, slurm.isOldest() ? "gres:" : "gres/"));

            open(console, id, task -> "Resources".equals(task.reason()));
            assertThat(console.text(".detail-pane")).contains("It needs 2 GPUs, and queue gpu has 0 free.");
            console.click("Hold…");
            SubmitSteps.confirm(console, "is held");
            assertThat(squeue(id, "%T|%r")).isEqualTo("PENDING|JobHeldUser");

            slurm.run("scancel", blocker);
            open(console, id, Task::held);
            console.click("Release…");
            SubmitSteps.confirm(console, "Released");
            slurm.awaitState(id, "RUNNING");
            await().atMost(TestConsole.PATIENCE)
                    .until(() -> slurm.work()
                                    .resolve("slurm-" + id + ".out")
                                    .toFile()
                                    .length()
                            > 0);

            open(console, id, Task::holdsResources);
            console.click("Logs");
            console.awaitText("你好 from gpu01");
            console.click("Cancel…");
            SubmitSteps.confirm(console, "Cancelled job " + id);
            slurm.awaitState(id, "CANCELLED");
        }
    }

    @Test
    void cancellingAllRowsOfAThrottledArrayLeavesNoTaskAndStartsNone() throws Exception {
        slurm.submitNamedInGbk();
        String array = slurm.submit("sleep 900", "--uid=" + RealSlurm.READER, "--job-name=sweep", "--array=1-40%3");
        List.of("_1", "_2", "_3").forEach(task -> slurm.awaitState(array + task, "RUNNING"));
        try (TestConsole console = connect()) {
            console.show(ViewId.TASKS);
            console.filter("state:pending,running");
            assertThat(console.text(".row-table")).contains("\uFFFD gbk");
            console.filter("name:sweep state:pending,running");
            assertThat(console.rows(Task.class)).hasSize(4);
            console.click(".table-row-cell");
            console.press(KeyCode.CONTROL, KeyCode.A);

            console.click("Cancel (40)…");
            console.fill("#confirm-phrase", "40");
            SubmitSteps.confirm(console, "40 of 40 done");

            assertThat(slurm.run("squeue", "-h", "-j", array, "-t", "PENDING,RUNNING"))
                    .isEmpty();
            assertThat(slurm.work().toFile().list((in, name) -> name.startsWith("slurm-" + array + "_")))
                    .hasSize(3);
        }
    }

    @Test
    void overSshAScriptFileIsSubmittedChangedShownAndCopied() throws Exception {
        String script =
                "#!/bin/bash\n#SBATCH -p gpu --mem=8G -c 2 --time=30\nexport OMP_NUM_THREADS=2\necho 你好 from $SLURMD_NODENAME\nsleep 900\n";
        Files.writeString(folder.resolve(TestConsole.OPENED_FILE), "\uFEFF" + script.replace("\n", "\r\n"));
        try (RealSshd login = new RealSshd(slurm.work(), "login")
                        .loginNodeOf(slurm, RealSlurm.READER)
                        .start();
                TestConsole console = TestConsole.on(
                        folder,
                        "connections: [{name: lab, type: slurm, ssh: {host: login, config: %s}}]"
                                .formatted(login.config()))) {
            console.show(ViewId.TASKS);
            SubmitSteps.openForm(console, "Submit HPC job…");
            console.click("Open a script…");
            console.fill("submit.folder", slurm.work().toString());
            console.picture("submit-script");
            console.click("#review");
            assertThat(console.text()).contains("The script also asks for: --mem=8G --cpus-per-task=2 --time=30");
            SubmitSteps.confirm(console, "Submitted as job");
            String id = slurm.run("squeue", "-h", "-n", TestConsole.OPENED_FILE, "-o", "%A");
            slurm.awaitState(id, "RUNNING");
            assertThat(squeue(id, "%P|%m|%C|%l")).isEqualTo("gpu|8G|2|30:00");

            open(console, id, Task::holdsResources);
            console.picture("task-over-ssh");
            console.click("Change…");
            console.fill("submit.time", "20m");
            console.picture("task-change");
            console.click("#review");
            SubmitSteps.confirm(console, "Changed job " + id);
            console.click("Script");
            console.awaitText("#SBATCH -p gpu");
            console.picture("task-script");
            console.click("Logs");
            console.awaitText("你好 from gpu01");

            open(console, id, task -> new Limit(1200).equals(task.wallSeconds()));
            SubmitSteps.openForm(console, "Submit a copy…");
            console.picture("submit-copy");
            console.click("#review");
            SubmitSteps.confirm(console, "Submitted as job");
            assertThat(slurm.run("squeue", "-h", "-o", "%P|%m|%C|%l").lines())
                    .containsExactly("gpu|8G|2|20:00", "gpu|8G|2|20:00");
            assertThat(login.logIns()).isEqualTo(1);
        }
    }

    private TestConsole connect() throws Exception {
        Files.writeString(folder.resolve("token"), slurm.token());
        return TestConsole.on(folder, """
                version: 1
                connections:
                  - {name: lab, type: slurm, url: "%s", user: %s, token: {file: token}, logs: {mount: {remote: %s, local: %<s}}}
                """.formatted(slurm.url(), RealSlurm.READER, slurm.work()));
    }

    private String squeue(String id, String format) {
        return slurm.run("squeue", "-h", "-j", id, "-o", format);
    }

    private static void open(TestConsole console, String id, Predicate<Task> state) {
        Predicate<Task> wanted = state.and(task -> task.id().equals(id));
        Fleet fleet = console.awaitFleet(now -> now.tasks().stream().anyMatch(wanted));
        console.open(
                RowKind.TASKS,
                fleet.tasks().stream()
                        .filter(task -> task.id().equals(id))
                        .findFirst()
                        .orElseThrow());
    }
}
