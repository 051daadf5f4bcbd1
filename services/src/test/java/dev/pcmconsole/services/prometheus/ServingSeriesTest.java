package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.InferenceServer;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class ServingSeriesTest extends PrometheusFixture {
    private static final String WAITING = "vllm:num_requests_waiting";

    @Test
    void aPodIsNamedByTheFirstPairOfLabelsThatItHas() {
        assertThat(podOf(Map.of("namespace", "mon", "pod", "agent", "exported_namespace", "lab", "exported_pod", "a")))
                .isEqualTo("lab/a");
        assertThat(podOf(Map.of("kubernetes_namespace", "lab", "kubernetes_pod_name", "a", "pod", "other")))
                .isEqualTo("lab/a");
        assertThat(podOf(Map.of("namespace", "lab", "instance", "[fd00::7]:8000")))
                .isEqualTo("fd00::7");
    }

    @Test
    void aFailedQueryForServersCostsNoCard() throws SourceException {
        store("DEV_GPU_UTIL", "gpu=0 UUID=GPU-a1", "40");
        names = () -> listing(Stream.of("DCGM_FI_DEV_GPU_UTIL", WAITING));
        Function<HttpUrl, MockResponse> cards = answers;
        answers = url -> url.queryParameter("query").contains("vllm")
                ? reply(422, "{\"status\":\"error\",\"errorType\":\"execution\",\"error\":\"too many samples\"}")
                : cards.apply(url);

        Report report = source.read();

        assertThat(report.gpus()).hasSize(1);
        assertThat(report.problems()).extracting(Message::key).containsExactly("prometheus.serving.failed");
    }

    @Test
    void anyLabelsAndValuesGiveFiniteFiguresOrNone() throws SourceException {
        Random random = new Random(15);
        List<String> words = List.of("", "0", "1", "0.5", "+Inf", "NaN", "-1", "1e3", "5xx", "\"", "a:b");
        List<String> values = List.of("0", "1", "7.5", "NaN", "+Inf", "-3");
        names = () -> listing(Stream.of(WAITING));
        answers = url -> {
            ObjectNode reply = Json.MAPPER.createObjectNode().put("status", "success");
            ArrayNode result = reply.putObject("data").putArray("result");
            for (int i = 0; i < 400 && url.queryParameter("query").matches(".*(vllm|http_requests).*"); i++) {
                ObjectNode series = result.addObject();
                ObjectNode labels =
                        series.putObject("metric").put("__name__", WAITING).put("namespace", "lab");
                Stream.of("pod", "le", "status", "engine")
                        .forEach(label -> labels.put(label, words.get(random.nextInt(words.size()))));
                series.putArray("value").add(NOW).add(values.get(random.nextInt(values.size())));
            }
            return reply(200, reply.toString());
        };

        for (int round = 0; round < 5; round++) {
            ServingMetrics sum =
                    ServingMetrics.of("gpus", Map.of(), source.read().podMetrics());

            assertThat(Stream.of(
                                    sum.requestsPerSecond(),
                                    sum.errorPercent(),
                                    sum.latencyP95Seconds(),
                                    sum.latencyMeanSeconds(),
                                    sum.waitingRequests())
                            .filter(Objects::nonNull))
                    .isNotEmpty()
                    .allMatch(figure -> Double.isFinite(figure) && figure >= 0);
        }
    }

    private static String podOf(Map<String, String> labels) {
        return PodLabels.of(InferenceServer.VLLM, labels).pod();
    }
}
