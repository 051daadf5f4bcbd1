package dev.pcmconsole.services.prometheus;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryApiTest extends PrometheusFixture {
    @BeforeEach
    void listDcgm() {
        names = () -> listing(Stream.of("DCGM_FI_DEV_GPU_UTIL"));
    }

    @Test
    void sendsTheTokenAsBearerOrAsPassword() throws SourceException {
        source.read();
        sources.open(connection().token(TestSources.TOKEN_REF)).read();
        sources.open(connection().token(TestSources.TOKEN_REF).texts(Map.of("user", "ops")))
                .read();

        String basic = Base64.getEncoder().encodeToString(("ops:" + TestSources.TOKEN).getBytes(UTF_8));
        assertThat(queries.stream()
                        .map(query -> query.getHeaders().get("Authorization"))
                        .distinct())
                .containsExactly(null, "Bearer " + TestSources.TOKEN, "Basic " + basic);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            422 | {"status":"error","errorType":"execution","error":"too much"} | ERROR | prometheus.failed
            200 | {"status":"error","errorType":"internal","error":"no store"} | ERROR | prometheus.failed
            401 | {"status":"error","errorType":"auth","error":"who?"} | UNAUTHORIZED | source.refusedCredentials
            404 | 404 page not found | ERROR | source.unexpectedReply
            502 | {"message":"no upstream"} | ERROR | source.unexpectedReply
            200 | <html>Sign in</html> | ERROR | source.html
            200 | {"hello":[1]} | ERROR | prometheus.notPrometheus
            200 | [] | ERROR | prometheus.notPrometheus
            200 | {"status":"success","data":7} | ERROR | prometheus.notPrometheus
            200 | {"status":"success","data":{"result":[{"metric":{ | ERROR | source.cut
            200 | {"status":"success","data":{"result":[ | ERROR | source.cut
            """)
    void explainsABadReply(int status, String body, SourceState state, String key) {
        answers = url -> reply(status, body);

        assertFails(state, key, source::read);
    }

    @Test
    void reportsEachWarningOnceAndKeepsTheData() throws SourceException {
        answers = url -> reply(200, """
                {"warnings": ["a store is away"], "infos": ["by the way"], "status": "success", "data": {"result": [
                  {"value": [1.5, "42"], "metric": {"UUID": "a", "__name__": "DCGM_FI_DEV_GPU_UTIL"}}]}}""");

        Report report = source.read();

        assertThat(report.gpus()).extracting(Gpu::utilizationPercent).containsExactly(42.0);
        assertThat(report.problems()).containsExactly(Message.of("prometheus.warning", "a store is away"));
        assertThat(report.notes()).containsExactly(Message.of("prometheus.info", "by the way"));
    }

    @Test
    void skipsMalformedSeriesAndKeepsTheRest() throws SourceException {
        answers = url -> reply(200, """
                {"status": "success", "data": {"result": [
                  7, {"metric": [], "value": [1, "1"]}, {"metric": {"UUID": "b"}}, {"value": {"a": [1]}},
                  {"metric": {"UUID": "c"}, "value": [1, "warm"]},
                  {"metric": {"UUID": "a", "odd": {"x": []}}, "value": [1, "1"]}]}}""");

        Report report = source.read();

        assertThat(report.gpus()).extracting(Gpu::key).containsExactly("a");
        assertThat(report.problems()).extracting(Message::key).containsExactly("source.skipped");
    }

    @Test
    void probesTellWhatTheyFound() throws SourceException {
        store("up", "", "1");
        store("DEV_GPU_UTIL", "UUID=a", "5");
        store("DEV_GPU_UTIL", "UUID=b", "6");
        List<Message> found = new ArrayList<>();

        for (Probe probe : source.probes()) {
            found.add(probe.check().run());
        }

        assertThat(found)
                .containsExactly(
                        Message.of("prometheus.probe.api.found", 1),
                        Message.of("prometheus.probe.cards.found", 2, "DCGM"),
                        Message.of("prometheus.probe.past.found", 2),
                        Message.of("prometheus.probe.serving.none"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "isPartial": true              | prometheus.partial
            "warnings": ["no opensesame-4711 store"] | prometheus.warning
            """)
    void anIncompleteAnswerShowsOnTheSourceAndOnItsFrames(String remark, String key) throws SourceException {
        String body = "{\"status\": \"success\", %s, \"data\": {\"result\": []}}";
        source = sources.open(connection().token(TestSources.TOKEN_REF));
        answers = url -> reply(200, body.formatted(remark));
        assertThat(source.read().problems()).extracting(Message::key).containsExactly(key);

        List<GpuFrame> frames =
                ((GpuPast) source).past(TestSources.START.minusSeconds(60), TestSources.START, Set.of(GpuMetric.LOAD));
        answers = url -> reply(200, body.formatted("\"isPartial\": false"));
        Report later = source.read();

        assertThat(frames.get(0).warnings())
                .singleElement()
                .asString()
                .contains(key)
                .doesNotContain(TestSources.TOKEN);
        assertThat(later.problems()).isEmpty();
        assertThat(later.notes()).containsAll(frames.get(0).warnings());
        sources.clock.advance(Duration.ofMinutes(11));
        assertThat(source.read().notes())
                .doesNotContainAnyElementsOf(frames.get(0).warnings());
    }

    @Test
    void listsTheNamesOfAFewHoursAndGoesOnWhenThatFails() throws Exception {
        store("DEV_GPU_UTIL", "UUID=a", "5");
        names = () -> reply(200, "{\"data\": [\"DCGM");

        Report report = source.read();

        assertThat(report.gpus()).extracting(Gpu::utilizationPercent).containsExactly(5.0);
        assertThat(report.notes()).extracting(Message::key).containsExactly("prometheus.noNames");
        server.takeRequest();
        assertThat(server.takeRequest().getUrl().query()).contains("start=" + (NOW - 6 * 3600), "end=" + (NOW + 3600));
    }
}
