package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server that evaluates nothing: it answers a query with the stored series of the metrics that the query names. */
abstract class PrometheusFixture {
    static final long NOW = TestSources.START.getEpochSecond();
    static final long MIB = 1 << 20;

    @RegisterExtension
    final TestSources sources = new TestSources();

    final MockWebServer server = MockServers.create();
    final List<RecordedRequest> queries = new CopyOnWriteArrayList<>();
    final List<Stored> stored = new ArrayList<>();
    volatile Function<HttpUrl, MockResponse> answers = this::fromStore;
    volatile Supplier<MockResponse> names = () -> listing(stored.stream().map(Stored::metric));
    Source source;

    /** The values are 30 s apart and end now. A dash is a missing point. */
    record Stored(String metric, Map<String, String> labels, List<String> values) {}

    @BeforeEach
    void start() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                if (request.getUrl().encodedPath().endsWith("buildinfo")) {
                    return reply(404, "404 page not found");
                }
                if (request.getUrl().encodedPath().endsWith("/values")) {
                    return names.get();
                }
                queries.add(request);
                return answers.apply(request.getUrl());
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
        source = sources.open(connection());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    ConnectionBuilder connection() {
        return Connection.to("gpus", new PrometheusType(), TestSources.loopback("http", server.getPort()));
    }

    /** Labels are written as {@code a=1 b=2}. Job and instance have defaults. */
    void store(String metric, String labels, String values) {
        Map<String, String> all = new HashMap<>(Map.of("job", "metrics", "instance", "n1:9500"));
        Pattern.compile("(\\w+)=(\\S*)")
                .matcher(labels)
                .results()
                .forEach(label -> all.put(label.group(1), label.group(2)));
        stored.add(new Stored(
                metric.matches("(DEV|PROF)_.*") ? "DCGM_FI_" + metric : metric, all, List.of(values.split(" "))));
    }

    Gpu onlyCard() throws SourceException {
        List<Gpu> cards = source.read().gpus();
        assertThat(cards).hasSize(1);
        return cards.get(0);
    }

    static MockResponse reply(int status, String body) {
        return new MockResponse.Builder().code(status).body(body).build();
    }

    static MockResponse listing(Stream<String> metrics) {
        return reply(
                200,
                Json.MAPPER
                        .valueToTree(Map.of(
                                "status", "success", "data", metrics.distinct().toList()))
                        .toString());
    }

    static double[] line(List<GpuFrame> frames, String key, GpuMetric metric) {
        return frames.stream()
                .mapToDouble(frame -> frame.value(frame.cards().of(key), metric))
                .map(value -> Math.rint(value * 100) / 100)
                .toArray();
    }

    private MockResponse fromStore(HttpUrl url) {
        boolean range = url.encodedPath().endsWith("range");
        ObjectNode reply = Json.MAPPER.createObjectNode().put("status", "success");
        ArrayNode result = reply.putObject("data").putArray("result");
        List<String> words = List.of(url.queryParameter("query").split("\\W+"));
        for (Stored series : stored) {
            if (words.contains(series.metric()) && !words.contains("count") && !words.contains("timestamp")) {
                ObjectNode item = result.addObject();
                series.labels().forEach(item.putObject("metric").put("__name__", series.metric())::put);
                ArrayNode points = Json.MAPPER.createArrayNode();
                int count = series.values().size();
                IntStream.range(0, count)
                        .filter(i -> !series.values().get(i).equals("-"))
                        .forEach(i -> points.addArray()
                                .add(NOW - 30L * (count - 1 - i))
                                .add(series.values().get(i)));
                // A query for any earlier time gets the first value.
                item.set(
                        range ? "values" : "value",
                        range ? points : points.get(url.queryParameter("time") == null ? points.size() - 1 : 0));
            }
        }
        return reply(200, reply.toString());
    }
}
