package dev.pcmconsole.services.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.Surveyed;
import dev.pcmconsole.services.testing.TestSources;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SurveyTest {
    private static final String NAME = "zorblax";

    @TempDir
    Path folder;

    @Test
    void anOddCoordinatorIsDescribedWithoutWhatItQuotes() throws Exception {
        try (MockWebServer server = MockServers.create()) {
            server.setDispatcher(new Dispatcher() {
                @Override
                public MockResponse dispatch(RecordedRequest request) {
                    String path = request.getUrl().encodedPath();
                    MockResponse.Builder reply = new MockResponse.Builder();
                    String body = switch (path.substring(path.lastIndexOf('/') + 1)) {
                        case NAME ->
                            "{'code':200,'data':{'records':[{'id':1,'status':'Queued','owner':'@'}],'@':{'@.example.org':1}}}";
                        case "queueAssets" -> "{'code':100001,'msg':'no route to @ with " + TestSources.TOKEN + "'}";
                        default -> {
                            reply.code(path.endsWith("/list") ? 502 : 404);
                            yield "<html>@ is down</html>";
                        }
                    };
                    return reply.body(body.replace('\'', '"').replace("@", NAME))
                            .build();
                }
            });
            server.start(InetAddress.getLoopbackAddress(), 0);
            Files.writeString(folder.resolve(NAME), TestSources.TOKEN);

            Surveyed surveyed = Surveyed.of(
                    folder,
                    "{name: @, type: pcm-rest, url: 'http://127.0.0.1:%d/@', token: {file: @}, routes: {core/task/list: core/@}}"
                            .formatted(server.getPort())
                            .replace("@", NAME));

            assertThat(surveyed.steps("pcm-rest"))
                    .contains(
                            "rest.probe.api: error",
                            "GET schedule/ai/getStrategies: absent",
                            "GET hpc/queueAssets: refused",
                            "GET hpc/jobLogs: untried")
                    .anyMatch(step -> step.startsWith("GET core/task/list: "))
                    .noneMatch(step -> step.contains("verbatim"));
            assertThat(surveyed.calls("pcm-rest"))
                    .contains(
                            "GET adapter/list ?pageNum&pageSize: HTTP 502", "GET schedule/ai/getStrategies: HTTP 404");
            assertThat(surveyed.shape("pcm-rest", "GET core/task/list (moved)"))
                    .contains(
                            "$.data.list [missing]",
                            "$.data.records list(1) [unknown]",
                            "$.data.records[].status text(6) = Queued");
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

        Surveyed surveyed = Surveyed.of(
                folder,
                "{name: box, type: nvidia-smi, node: %s, command: [sh, '%s']}".formatted(NAME, folder.resolve("smi")));

        assertThat(surveyed.steps("nvidia-smi")).contains("doctor.round: ok");
        assertThat(surveyed.shape("nvidia-smi", "nvidia-smi --query-gpu"))
                .contains("$[].power.draw [missing]", "$[].fan.speed text(4) [unknown]");
        assertThat(surveyed.shape("nvidia-smi", "nvidia-smi -q -x: exit 0"))
                .contains("$.gpu.processes.process_info.process_name text(7)");
        assertThat(surveyed.text()).doesNotContain(NAME);
    }
}
