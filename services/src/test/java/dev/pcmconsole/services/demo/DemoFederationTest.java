package dev.pcmconsole.services.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.data.Percentage.withPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DemoFederationTest extends DemoFixture {
    /** The rows that a console would show after merging. */
    private record Census(int participants, int nodes, int gpus, int tasks) {
        Census plus(Census other) {
            return new Census(
                    participants + other.participants, nodes + other.nodes, gpus + other.gpus, tasks + other.tasks);
        }
    }

    @Test
    void smallKeepsItsSizeWhenTheClockJumps() {
        for (Duration jump : List.of(Duration.ZERO, Duration.ofHours(3), Duration.ofDays(400))) {
            demo.clock.advance(jump);
            assertSize(census(demo), new Census(8, 150, 600, 1500));
        }
    }

    @Test
    void largeHasItsSizeAndTheDefaultRefresh() throws IOException {
        try (RunningDemo large = new RunningDemo(folder.resolve("large"), DemoSize.LARGE, DemoOptions.DEFAULT)) {
            assertSize(census(large), new Census(200, 5000, 20_000, 100_000));
            assertThat(large.connections()).noneMatch(connection -> connection.has("refresh"));
        }
    }

    @Test
    void theFederationDependsOnTheTimeAndNotOnHowOftenItIsAsked() throws IOException {
        try (RunningDemo twin = new RunningDemo(folder.resolve("twin"))) {
            String before = demo.slurm(RunningDemo.NEW_SLURM, "jobs").text();
            for (int i = 0; i < 5; i++) {
                demo.clock.advance(Duration.ofMinutes(4));
                demo.slurm(RunningDemo.NEW_SLURM, "ping");
            }
            twin.clock.advance(Duration.ofMinutes(20));

            assertThat(demo.slurm(RunningDemo.NEW_SLURM, "jobs").text())
                    .isEqualTo(twin.slurm(RunningDemo.NEW_SLURM, "jobs").text())
                    .isNotEqualTo(before);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theConfigurationSaysDemoAndKeepsTokensInPrivateFiles() throws IOException {
        Path token = folder.resolve(
                demo.connection(RunningDemo.OLD_SLURM).at("/token/file").asText());

        assertThat(demo.config.path("demo").asBoolean()).isTrue();
        assertThat(demo.config.toString()).doesNotContain(demo.token(RunningDemo.OLD_SLURM));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                .isEqualTo("rw-------");
    }

    @Test
    void itsThreadsAreDaemonsAndClosingStopsItsServers() {
        demo.slurm(RunningDemo.OLD_SLURM, "ping");
        demo.registered();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().matches("demo-.*|HTTP-Dispatcher"))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);

        demo.federation.close();

        assertThatThrownBy(() -> demo.slurm(RunningDemo.OLD_SLURM, "ping")).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aConfigurationCanHoldJustOneCoordinator() throws IOException {
        Path file = folder.resolve("one.yaml");
        demo.federation.writeConfig(file, DemoConnections.REST_ONLY);
        assertThat(RunningDemo.readYaml(file).findValuesAsText("type")).containsExactly("pcm-rest");
        demo.federation.writeConfig(file, DemoConnections.GRPC_ONLY);
        assertThat(RunningDemo.readYaml(file).findValuesAsText("type")).containsExactly("pcm-grpc");
    }

    private static void assertSize(Census actual, Census planned) {
        assertThat(actual.participants()).isEqualTo(planned.participants());
        assertThat(actual.nodes()).isCloseTo(planned.nodes(), withPercentage(5));
        assertThat(actual.gpus()).isCloseTo(planned.gpus(), withPercentage(5));
        assertThat(actual.tasks()).isCloseTo(planned.tasks(), withPercentage(8));
    }

    private static Census census(RunningDemo demo) {
        Stream<Census> coordinator =
                demo.participants.listPhyAvailable(RunningDemo.ALL).getParticipantAvailsList().stream()
                        .map(report -> new Census(
                                1,
                                report.getNodeAvailInfoCount(),
                                (int) report.getNodeAvailInfoList().stream()
                                        .mapToLong(NodeAvailInfo::getGpuTotal)
                                        .sum(),
                                (int) (report.getRunningJobNum() + report.getPendingJobNum())));
        Stream<Census> slurm = demo.connections().stream()
                .filter(connection -> connection.path("type").asText().equals("slurm"))
                .map(connection -> slurmOnly(demo, connection));
        return Stream.concat(coordinator, slurm).reduce(rest(demo), Census::plus);
    }

    /** The REST coordinator has no nodes, and a console holds only its newest 5,000 tasks. */
    private static Census rest(RunningDemo demo) {
        List<JsonNode> clusters = demo.clusters();
        int gpus = clusters.stream()
                .mapToInt(cluster -> demo.query(
                                cluster.path("monitorServer").asText(),
                                "{__name__=~'.*(GPU_TEMP|temperature|dcu_temp)'}")
                        .list("/data/result")
                        .size())
                .sum();
        int tasks = demo.rest("/core/task/list?pageNum=1&pageSize=1")
                .json()
                .at("/data/total")
                .asInt();
        return new Census(clusters.size(), 0, gpus, Math.min(5000, tasks));
    }

    /** What a Slurm connection adds to the coordinator's rows. */
    private static Census slurmOnly(RunningDemo demo, JsonNode connection) {
        String name = connection.path("name").asText();
        List<JsonNode> jobs = Stream.of(38, 44)
                .map(version -> demo.send(demo.slurmRequest(name, "/slurm/v0.0." + version + "/jobs")))
                .filter(answer -> answer.status() == 200)
                .findFirst()
                .orElseThrow()
                .list("/jobs");
        if (connection.has("participant")) {
            return new Census(0, 0, 0, (int) jobs.stream()
                    .filter(job -> !job.path("job_state").toString().matches(".*(PENDING|RUNNING).*"))
                    .count());
        }
        int gpus = demo.query(demo.url("ridgeway-gpus"), "DCGM_FI_DEV_GPU_TEMP")
                .list("/data/result")
                .size();
        return new Census(1, demo.slurm(name, "nodes").list("/nodes").size(), gpus, jobs.size());
    }
}
