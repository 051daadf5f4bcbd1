package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands against one demo, which the {@code demo} command itself serves. */
class DemoCommandsTest {
    @TempDir
    static Path home;

    private static String config;
    private static Thread server;
    private static FutureTask<Integer> served;

    @BeforeAll
    static void serve() throws InterruptedException {
        Path file = home.resolve("the demo.yaml");
        CountDownLatch announced = new CountDownLatch(1);
        OutputStream out = new OutputStream() {
            @Override
            public void write(int next) {
                announced.countDown();
            }
        };
        served = new FutureTask<>(() ->
                Cli.run(Run.host(home, Map.of(), Run::noDisplay, out, out), "demo", "--write-config", file.toString()));
        server = new Thread(served);
        server.start();
        announced.await();
        config = "--config=" + file;
    }

    @AfterAll
    static void stop() throws Exception {
        server.interrupt();
        assertThat(served.get()).isZero();
    }

    @Test
    void statusShowsSourcesTotalsAndTroubleOnOneScreenAndLeavesNoFiles() {
        Run run = Run.at(home, config, "status");

        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains("DEMO", "federation", "Totals", "Needs attention", "has stopped sending heartbeats");
        assertThat(run.out().lines().count()).isLessThan(45);
        assertThat(home.resolve(".local")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "participants, id name type tenant state cpuTotal cpuFree gpuTotal gpuFree users runningTasks pendingTasks lastHeard",
        "tenants, id name description runningTasks pendingTasks gpus",
        "alerts, time severity subject message state",
        "queues, participant name nodes freeNodes cpus freeCpus gpus maxWallSeconds",
        "nodes, participant name state cpuTotal cpuFree gpuTotal gpuFree",
        "tasks, id name kind participant tenant user queue state rawState reason exitCode submitted started ended elapsedSeconds nodes cpus gpus count",
        "gpus, id participant node model utilizationPercent memoryUsedBytes memoryTotalBytes temperatureC powerWatts owners partitions"
    })
    void jsonHasThePromisedFields(String kind, String fields) throws IOException {
        Run run = Run.at(home, "get", kind, "-o", "json", config);

        JsonNode json = run.json();
        assertThat(run.status()).isZero();
        assertThat(json.get("demo").asBoolean()).isTrue();
        assertThat(json.get("sources").findValuesAsText("state")).containsOnly("ok");
        assertThat(json.get("items").get(0).fieldNames()).toIterable().contains(fields.split(" "));
    }

    @Test
    void theThreeFormatsHoldTheSameFilteredRows() throws IOException {
        String filter = "--filter=-state:online,unknown";
        JsonNode items = Run.at(home, config, "get", "participants", filter, "-o", "json")
                .json()
                .get("items");
        Run csv = Run.at(home, config, "get", "PARTICIPANTS", filter, "-o", "CSV");
        Run table = Run.at(home, config, "get", "participants", "--filter", "-state:online,unknown");

        String name = items.get(0).get("name").asText();
        assertThat(items.findValuesAsText("state")).containsExactly("offline");
        assertThat(csv.out().lines()).hasSize(2).last().asString().contains(name);
        assertThat(csv.err()).contains("DEMO");
        assertThat(table.out()).startsWith("DEMO").contains("*" + name, "Stale").doesNotContain("online");
    }

    @Test
    void aPeriodAddsTheJobsThatOnlyAccountingHasAndSumsTheirHours() throws IOException {
        Run tasks = Run.at(
                home, config, "get", "tasks", "--since", "3d..2d", "--filter=cpuEfficiencyPercent>0", "-o", "json");
        Run usage = Run.at(home, config, "get", "usage", "--since", "2d", "-o", "json");

        assertThat(List.of(tasks.status(), usage.status())).containsOnly(0);
        assertThat(tasks.json().get("items").findValuesAsText("participant")).containsOnly("ridgeway-campus");
        assertThat(usage.json().get("items").findValuesAsText("basis")).containsOnly("accounting");
        assertThat(usage.json().at("/items/0/gpuHours").asDouble()).isPositive();
        assertThat(usage.err()).contains("no accounting");
    }

    @Test
    void doctorPassesEveryConnection() {
        Run run = Run.at(home, "doctor", config);

        assertThat(run.out())
                .containsPattern("(\\d+) of \\1 connections passed")
                .doesNotContain("FAILED");
        assertThat(run.status()).isZero();
    }

    @Test
    void withNoConfigurationAndNoDisplayTheDemosStatusIsPrinted() {
        Run run = Run.at(home);

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("There is no configuration", "DEMO");
        assertThat(run.out()).contains("Needs attention", "pcm-console snapshot overview --out");
    }
}
