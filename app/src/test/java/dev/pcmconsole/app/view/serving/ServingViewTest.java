package dev.pcmconsole.app.view.serving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServingViewTest {
    private TestConsole console;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder);
        console.resize(1280, 720);
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void aDegradedJobLeadsToItsPodAndThatToItsCard() throws IOException {
        select("asr-stream", "v5");
        console.click("Summary");
        assertThat(console.text(".detail-pane"))
                .contains("Degraded", "2 / 3 available", "GPU load", "Below desired for", "CrashLoopBackOff");
        console.picture("serving");

        console.click("Copy address");
        assertThat(TestConsole.fx(() -> Clipboard.getSystemClipboard().getString()))
                .matches("http://10\\.96\\.1\\.\\d+:8000");
        console.click("Logs");
        console.awaitText("CUDA out of memory");
        console.picture("serving-logs");
        console.click("Pods");
        console.awaitText("BackOff");
        console.picture("serving-pods");
        String card = console.text(".detail-pane")
                .lines()
                .filter(line -> line.matches("GPU \\d"))
                .findFirst()
                .orElseThrow();
        console.click(card);
        assertThat(console.text(".detail-pane")).contains("· " + card, "asr-stream");
    }

    @Test
    void theVersionsOfAServiceStandSideBySideAboveTheirCharts() throws IOException {
        console.awaitFleet(fleet -> job(fleet, "chat", "v4").metrics().measured());
        select("chat", "v4");
        console.click("Summary");
        console.picture("serving-health");
        console.click("Requests");
        console.awaitText("Tokens/GPU-s");

        assertThat(console.text(".version-grid")).startsWith("v3\nv4").contains("Errors", " ms");
        console.find(".detail-pane .chart-card", any -> true);
        console.picture("serving-requests");
    }

    @Test
    void theFilterTakesTypesAndLabelSelectors() {
        console.show(ViewId.SERVING);
        console.filter("namespace:imaging type:TensorFlow selector:\"servingVersion notin (v8)\"");
        assertThat(console.rows(ServingJob.class))
                .extracting(ServingJob::name, ServingJob::version)
                .containsExactly(tuple("lesion-detect", "v7"));
        console.filter("selector:\"a in b\"");
        console.awaitText("is not a label selector");
        console.filter("");
    }

    @Test
    void scalingRefusesNonsenseAndThenTakesEffect() throws IOException {
        select("log-triage", "v1");
        console.click("Scale…");
        console.fill("serving.fact.replicas", "-1");
        console.awaitText("whole number from 0");
        console.fill("serving.fact.replicas", "4");
        console.picture("serving-scale");
        confirm();

        assertThat(job(
                                console.awaitFleet(
                                        fleet -> job(fleet, "log-triage", "v1").desired() == 4),
                                "log-triage",
                                "v1")
                        .instances())
                .hasSize(4);
    }

    @Test
    void aSplitMustAddUpAndShowsBesideEachVersion() throws IOException {
        select("lesion-detect", "v8");
        console.click("Summary");
        console.picture("serving-versions");
        console.click("Traffic…");
        console.fill("weight-v8", "45");
        console.awaitText("add up to 125");
        console.picture("serving-split");
        console.fill("weight-v7", "55");
        confirm();

        console.awaitFleet(fleet -> job(fleet, "lesion-detect", "v8").trafficPercent() == 45);
        assertThat(console.text(".row-table")).contains("v7\n55 %", "v8\n45 %");
    }

    @Test
    void aDeleteShowsItsObjectsFirstAndNeedsTheName() throws IOException {
        select("grasp-score", "v3");
        int writes = console.demo().writes().size();
        console.click("Delete…");
        console.awaitText("ConfigMap grasp-score-v3-custom-serving");
        assertThat(console.text()).contains("Deployment grasp-score-v3-custom-serving", "Service grasp-score-v3");
        assertThat(console.find("#confirm", any -> true).isDisabled()).isTrue();
        assertThat(console.demo().writes()).hasSize(writes);
        console.picture("serving-delete");
        console.fill("#confirm-phrase", "grasp-score");
        send();

        console.awaitFleet(
                fleet -> fleet.serving().stream().noneMatch(job -> job.name().equals("grasp-score")));
    }

    @Test
    void anInferenceInstanceOffersOnlyStartAndStop() {
        select("helpdesk-chat-kestrel", null);
        assertThat(console.text(".action-bar")).isEqualTo("Stop…");
        console.click("Stop…");
        send();

        console.awaitFleet(fleet -> job(fleet, "helpdesk-chat-kestrel", null).health() == ServingHealth.STOPPED);
        assertThat(console.text(".action-bar")).isEqualTo("Start…");
    }

    @Test
    void aNodeShowsWhoSharesItsCardsAndCanBeCordoned() throws IOException {
        Node shared = console.fleet().nodes().stream()
                .filter(node -> node.cards() != null && node.cards().shared())
                .findFirst()
                .orElseThrow();
        console.open(RowKind.NODES, shared);
        assertThat(console.text(".detail-pane"))
                .contains("Shared, by memory", "Unhealthy GPUs", "speech/wake-word-v1")
                .containsOnlyOnce("Drain…");
        console.picture("serving-node");
        console.click("Cordon…");
        send();

        console.awaitFleet(fleet -> fleet.nodes().stream()
                .anyMatch(node -> node.key().equals(shared.key()) && node.state() == NodeState.DRAINING));
        console.awaitText("Uncordon…");
        console.open(
                RowKind.TENANTS,
                console.fleet().tenants().stream()
                        .filter(tenant -> tenant.name().equals("speech"))
                        .findFirst()
                        .orElseThrow());
        assertThat(console.text(".detail-pane")).contains("speech/compute · GPUs", "/ 24", "asr-stream");
        console.picture("serving-tenant");
    }

    @Test
    void aRollbackShowsTheDifferenceFirst() throws IOException {
        select("summarize", null);
        console.picture("cluster-service");
        console.click("Roll back…");
        console.awaitText("+ registry.example/vllm:0.10.2");
        console.picture("cluster-rollback");
        confirm();

        console.awaitFleet(fleet ->
                job(fleet, "summarize", null).containers().get(0).image().endsWith(":0.10.2"));
    }

    @Test
    void aQueuedJobIsSuspendedFromItsCard() throws IOException {
        Task job = task(console.fleet(), "finetune");
        console.open(RowKind.TASKS, job);
        assertThat(console.text(".action-bar"))
                .contains("Restart pod…", "Open a terminal here…")
                .doesNotContain("Cancel", "Resume");
        console.picture("cluster-task");
        console.open(
                RowKind.GPUS,
                console.fleet().gpus().stream()
                        .filter(card -> card.owners().stream()
                                .anyMatch(owner -> job.key().equals(owner.task())))
                        .findFirst()
                        .orElseThrow());
        console.picture("cluster-card");
        console.click("Suspend task…");
        console.awaitText("Work that has no checkpoint starts again");
        send();

        console.awaitFleet(fleet -> task(fleet, "finetune").state() == TaskState.SUSPENDED);
    }

    /** It moves the pods that the other tests look at. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aDrainShowsWhatItHitsAndWhichBudgetBlocksItUntilItIsStopped() throws IOException {
        Fleet fleet = console.awaitFleet(
                now -> job(now, "summarize", null).instances().size() == 1);
        String host = job(fleet, "summarize", null).instances().get(0).node();
        console.open(
                RowKind.NODES,
                fleet.nodes().stream()
                        .filter(node -> node.name().equals(host))
                        .findFirst()
                        .orElseThrow());
        console.click("Drain…");
        console.awaitText("Deployment language-lab/summarize · 1 pod — The budget summarize needs every replica");
        console.picture("cluster-drain");
        if (console.text().contains("lost")) {
            console.fill("#confirm-phrase", host);
        }

        // The window is not idle while the drain lasts, so this click must not wait for that.
        console.robot.clickOn(console.find("#confirm", any -> true), Motion.DIRECT);
        console.awaitText("Blocked. The disruption budget summarize");
        console.click("Stop");

        assertThat(console.text()).contains("Stopped. Pods gone:", "The node stays cordoned");
        console.picture("cluster-drained");
        console.click("Close");
    }

    private static Task task(Fleet fleet, String name) {
        return fleet.tasks().stream()
                .filter(task -> task.name().equals(name) && "research".equals(task.queue()))
                .findFirst()
                .orElseThrow();
    }

    private void select(String name, String version) {
        console.open(RowKind.SERVING, job(console.fleet(), name, version));
    }

    private void confirm() {
        console.click("#review");
        send();
    }

    private void send() {
        console.click("#confirm");
        console.awaitText("1 of 1 done");
        console.click("Close");
    }

    private static ServingJob job(Fleet fleet, String name, String version) {
        return fleet.serving().stream()
                .filter(job -> job.name().equals(name) && Objects.equals(job.version(), version))
                .findFirst()
                .orElseThrow();
    }
}
