package dev.pcmconsole.services.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.testing.Surveyed;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A report on all the demo's servers, which takes some seconds. */
class DemoSurveyConformance {
    @TempDir
    Path folder;

    @Test
    void theDemosReportCoversEveryKindOfCallAndNamesNothing() throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        Path config = folder.resolve("demo.yaml");
        try (DemoFederation demo =
                DemoFederation.start(DemoSize.SMALL, clock, DemoOptions.DEFAULT.with(DemoSwitch.REST_SIGN_IN))) {
            demo.writeConfig(config);
            Files.writeString(
                    config,
                    Files.readString(config).replace("    submitFormat:", "    maxTasks: 40\n    submitFormat:"));

            Surveyed surveyed = Surveyed.of(config, clock, Map.of());

            assertThat(demo.writes()).isEmpty();
            assertThat(Stream.of(Route.values()).filter(Route::reads))
                    .allSatisfy(route -> assertThat(surveyed.calls("pcm-rest"))
                            .anyMatch(call ->
                                    call.startsWith(route.method + " " + route.path) && call.endsWith("HTTP 200")));
            assertThat(surveyed.calls("pcm-grpc")).hasSize(5).allMatch(call -> call.endsWith(": OK"));
            assertThat(surveyed.shape("pcm-rest", "POST sign-in")).contains("$.data.token text");
            assertThat(surveyed.calls("kubernetes"))
                    .anyMatch(call -> call.contains("/pods/*/log"))
                    .anyMatch(call -> call.contains("watch"))
                    .anyMatch(call -> call.contains("/proxy/api/v1/devices"));
            assertThat(surveyed.calls("prometheus"))
                    .anyMatch(call -> call.contains("query_range max DCGM_FI_DEV_GPU_UTIL"));
            assertThat(surveyed.steps("slurm")).contains("full record of tasks: ok", "log: ok", "accounting: ok");
            assertThat(Stream.of("pcm-rest", "slurm", "prometheus").flatMap(type -> surveyed.shape(type, "").stream()))
                    .noneMatch(line -> line.contains("[missing]"));
            assertThat(surveyed.text())
                    .doesNotContain(
                            DemoFederation.PLANTED_SECRET,
                            Files.readString(folder.resolve("demo.yaml.coordinator.password"))
                                    .strip(),
                            "eyJ")
                    .doesNotContainPattern(
                            "(?i)127\\.0|example\\.org|\\d{9}|\\p{IsHan}|kestrel|harbor|ridgeway|tidewater|northwind|chengpu|mnist|llama|\\bops\\b");
        }
    }
}
