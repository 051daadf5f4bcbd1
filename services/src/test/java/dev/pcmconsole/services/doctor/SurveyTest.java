package dev.pcmconsole.services.doctor;

import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import org.junit.jupiter.api.condition.DisabledOnOs;
import mockwebserver3.Dispatcher;
import java.nio.file.Files;
import java.net.InetAddress;
import java.util.Map;
import mockwebserver3.MockResponse;
import dev.pcmconsole.services.testing.MockServers;
import mockwebserver3.MockWebServer;
import java.nio.file.Path;
import mockwebserver3.RecordedRequest;
import java.util.stream.Stream;
import dev.pcmconsole.services.testing.Surveyed;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import static org.assertj.core.api.Assertions.assertThat;
import org.junit.jupiter.api.condition.OS;
import dev.pcmconsole.services.pcmrest.api.Route;
class SurveyTest {
    private static final String NAME = "zorblax";

    @TempDir
    Path folder;

    @Test
    void theDemosReportCoversEveryKindOfCallAndNamesNothing() throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        Path config = folder.resolve("demo.yaml");
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock, DemoOptions.DEFAULT.with(DemoSwitch.REST_SIGN_IN))) {
            demo.writeConfig(config);
            Files.writeString(config, Files.readString(config).replace("    submitFormat:", "    maxTasks: 40\n    submitFormat:"));

            Surveyed surveyed = Surveyed.of(config, clock, Map.of());

            assertThat(demo.writes()).isEmpty();
            assertThat(Stream.of(Route.values()).filter(Route::reads))
                    .allSatisfy(route -> assertThat(surveyed.calls("pcm-rest")).anyMatch(call -> call.startsWith(route.method + " " + route.path) && call.endsWith("HTTP 200")));
            assertThat(surveyed.calls("pcm-grpc")).hasSize(5).allMatch(call -> call.endsWith(": OK"));
            assertThat(surveyed.shape("pcm-rest", "POST sign-in")).contains("$.data.token text");
            assertThat(surveyed.calls("kubernetes"))
                    .anyMatch(call -> call.contains("/pods/*/log"))
                    .anyMatch(call -> call.contains("watch"))
                    .anyMatch(call -> call.contains("/proxy/api/v1/devices"));
            assertThat(surveyed.calls("prometheus")).anyMatch(call -> call.contains("query_range max DCGM_FI_DEV_GPU_UTIL"));
            assertThat(surveyed.steps("slurm")).contains("full record of tasks: ok", "log: ok");
            assertThat(Stream.of("pcm-rest", "slurm", "prometheus").flatMap(type -> surveyed.shape(type, "").stream()))
                    .noneMatch(line -> line.contains("[missing]"));
            assertThat(surveyed.text())
                    .doesNotContain(DemoFederation.PLANTED_SECRET, Files.readString(folder.resolve("demo.yaml.coordinator.password")).strip(), "eyJ")
                    .doesNotContainPattern("(?i)127\\.0|example\\.org|\\d{9}|\\p{IsHan}|kestrel|harbor|ridgeway|tidewater|northwind|chengpu|mnist|llama|\\bops\\b");
        }
    }

    @Test
    void anOddCoordinatorIsDescribedWithoutWhatItQuotes() throws Exception {
        try (MockWebServer server = MockServers.create()) {
            server.setDispatcher(new Dispatcher() {
                @Override
                public MockResponse dispatch(RecordedRequest request) {
                    String path = request.getUrl().encodedPath();
                    MockResponse.Builder reply = new MockResponse.Builder();
                    String body = switch (path.substring(path.lastIndexOf('/') + 1)) {
                        case NAME -> "{'code':200,'data':{'records':[{'id':1,'status':'Queued','owner':'@'}],'@':{'@.example.org':1}}}";
                        case "queueAssets" -> "{'code':100001,'msg':'no route to @ with " + TestSources.TOKEN + "'}";
                        default -> {
                            reply.code(path.endsWith("/list") ? 502 : 404);
                            yield "<html>@ is down</html>";
                        }
                    };
                    return reply.body(body.replace('\'', '"').replace("@", NAME)).build();
                }
            });
            server.start(InetAddress.getLoopbackAddress(), 0);
            Files.writeString(folder.resolve(NAME), TestSources.TOKEN);

            Surveyed surveyed = Surveyed.of(folder, "{name: @, type: pcm-rest, url: 'http://127.0.0.1:%d/@', token: {file: @}, routes: {core/task/list: core/@}}"
                    .formatted(server.getPort()).replace("@", NAME));

            assertThat(surveyed.steps("pcm-rest")).contains("rest.probe.api: error");
            assertThat(surveyed.calls("pcm-rest")).contains("GET adapter/list ?pageNum&pageSize: HTTP 502", "GET schedule/ai/getStrategies: HTTP 404");
            assertThat(surveyed.shape("pcm-rest", "GET core/task/list (moved)"))
                    .contains("$.data.list [missing]", "$.data.records list(1) [unknown]", "$.data.records[].status text(6) = Queued");
            assertThat(surveyed.shape("pcm-rest", "GET hpc/queueAssets")).contains("$.code integer(6) = 100001");
            assertThat(surveyed.text()).doesNotContain(NAME, TestSources.TOKEN, "127.0.0.1", ":" + server.getPort());
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theTableAndTheDocumentOfNvidiaSmiHaveShapes() throws Exception {
        Files.writeString(folder.resolve("smi"), """
                case $1 in
                --query-gpu=*) printf 'index, uuid, name, fan.speed [%%]\\n0, GPU-@, @, 30 %%\\n' ;;
                -q) echo '<log><gpu><uuid>GPU-@</uuid><@>1</@><processes><process_info><process_name>@</process_name></process_info></processes></gpu></log>' ;;
                esac
                """.replace("@", NAME));

        Surveyed surveyed = Surveyed.of(folder, "{name: box, type: nvidia-smi, node: %s, command: [sh, '%s']}".formatted(NAME, folder.resolve("smi")));

        assertThat(surveyed.shape("nvidia-smi", "nvidia-smi --query-gpu")).contains("$[].power.draw [missing]", "$[].fan.speed text(4) [unknown]");
        assertThat(surveyed.shape("nvidia-smi", "nvidia-smi -q -x: exit 0")).contains("$.gpu.processes.process_info.process_name text(7)");
        assertThat(surveyed.text()).doesNotContain(NAME);
    }
}
