package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.Percentile;
import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.ServingPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealPrometheus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes pages whose counters grow with the clock. On a page, {@code 20/s} is such a counter. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RealServingConformance {
    private static final Duration WINDOW = Duration.ofSeconds(5);
    private static final Percentage CLOSE = withinPercentage(10);
    private static final Pattern RATE = Pattern.compile("(\\S+)/s\\b");
    private static final String VLLM = """
            vllm:request_success_total{model_name="m",finished_reason="stop"} 15/s
            vllm:request_success_total{model_name="m",finished_reason="length"} 5/s
            vllm:generation_tokens_total{model_name="m"} 4000/s
            vllm:e2e_request_latency_seconds_bucket{model_name="m",le="1.0"} 10/s
            vllm:e2e_request_latency_seconds_bucket{model_name="m",le="2.0"} 20/s
            vllm:e2e_request_latency_seconds_bucket{model_name="m",le="+Inf"} 20/s
            vllm:e2e_request_latency_seconds_sum{model_name="m"} 22/s
            vllm:time_to_first_token_seconds_bucket{model_name="m",le="60.0"} 10/s
            vllm:time_to_first_token_seconds_bucket{model_name="m",le="+Inf"} 20/s
            vllm:num_requests_waiting{model_name="m",engine="0"} 1
            vllm:num_requests_waiting{model_name="m",engine="1"} 2
            vllm:kv_cache_usage_perc{model_name="m"} 0.4
            vllm:gpu_cache_usage_perc{model_name="m"} 0.4
            http_requests_total{handler="/v1/completions",method="POST",status="2xx"} 18/s
            http_requests_total{handler="/v1/completions",method="POST",status="5xx"} 2/s
            http_requests_total{handler="/health",method="GET",status="2xx"} 100/s
            """;
    private static final Map<String, String> PAGES = Map.of(
            "chat-0",
            VLLM,
            "chat-1",
            VLLM,
            "renamed-0",
            VLLM.replace("vllm:", "kserve_vllm_"),
            "web-0",
            "http_requests_total{handler=\"/v1/x\",method=\"POST\",status=\"5xx\"} 9/s\n",
            "sglang-0",
            """
            sglang_num_requests_total{model_name="m"} 8/s
            sglang_generation_tokens_total{model_name="m"} 900/s
            sglang_http_responses_total{endpoint="/generate",method="POST",status_code="200"} 8/s
            sglang_num_queue_reqs{model_name="m",priority="",tp_rank="0"} 5
            sglang_num_queue_reqs{model_name="m",priority="",tp_rank="1"} 5
            sglang_num_queue_reqs{model_name="m",priority="7",tp_rank="0"} 4
            sglang_token_usage{model_name="m",tp_rank="0"} 0.97
            """,
            "tgi-0",
            """
            tgi_request_success 7/s
            tgi_request_failure{err="validation"} 2/s
            tgi_request_failure{err="overloaded"} 1/s
            tgi_request_generated_tokens_sum 300/s
            tgi_request_duration_bucket{le="146"} 0
            tgi_request_duration_bucket{le="+Inf"} 0
            tgi_queue_size 2
            """,
            "triton-0",
            """
            nv_inference_request_success{model="ensemble",version="1"} 30/s
            nv_inference_request_success{model="step",version="1"} 30/s
            nv_inference_request_duration_us{model="ensemble",version="1"} 6000000/s
            nv_inference_request_duration_us{model="step",version="1"} 3000000/s
            nv_inference_pending_request_count{model="step",version="1"} 6
            """,
            "proxied-0",
            VLLM + """
            revision_app_request_count{response_code_class="2xx"} 18/s
            revision_app_request_count{response_code_class="5xx"} 6/s
            """,
            "knative-0",
            """
            kn_serving_invocation_duration_seconds_count{http_response_status_code="200"} 3/s
            kn_serving_invocation_duration_seconds_count{http_response_status_code="503"} 1/s
            kn_serving_invocation_duration_seconds_bucket{http_response_status_code="200",le="0.5"} 3/s
            kn_serving_invocation_duration_seconds_bucket{http_response_status_code="200",le="+Inf"} 3/s
            """,
            "failing-0",
            VLLM);

    private final Instant longAgo = Instant.now().minus(Duration.ofDays(1));
    private volatile Instant chatStarted = longAgo;
    private volatile boolean failing;
    private RealPrometheus server;
    private SourceOpener.Opened opened;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        Map<String, Supplier<String>> pods = new HashMap<>();
        PAGES.forEach((pod, page) -> pods.put(pod, () -> grown(page, longAgo)));
        pods.put("chat-1", () -> grown(VLLM, chatStarted));
        pods.put("failing-0", () -> failing ? "" : grown(VLLM, longAgo));
        server = RealPrometheus.start(folder, pods);
        opened = new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD)
                .open(Connection.to("metrics", new PrometheusType(), HttpUrl.get(server.url()))
                        .durations(Map.of("rateWindow", WINDOW))
                        .build());
        // Until a whole window has been scraped, Prometheus gives a part of each rate.
        await().atMost(Duration.ofMinutes(1)).during(Duration.ofSeconds(2)).untilAsserted(() -> {
            opened.source().expireCaches();
            assertThat(of(read(), "chat").requestsPerSecond()).isCloseTo(40, withinPercentage(3));
        });
    }

    @AfterAll
    void stop() {
        if (server != null) {
            server.close();
            opened.close();
        }
    }

    @Test
    void ratesStayTrueThroughTheRestartOfOnePod() throws SourceException {
        Instant restart = Instant.now();
        chatStarted = restart;
        List<ServingMetrics> seen = new ArrayList<>();
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> {
                    seen.add(of(read(), "chat"));
                    return Instant.now().isAfter(restart.plus(WINDOW).plusSeconds(2));
                });

        // The pod loses what it counted after its last scrape, which is at most a quarter of its window.
        assertThat(seen).hasSizeGreaterThan(3).allSatisfy(chat -> {
            assertThat(chat.requestsPerSecond()).isBetween(32.0, 44.0);
            assertThat(chat.tokensPerSecond()).isBetween(6400.0, 8800.0);
            assertThat(chat.errorPercent()).isCloseTo(10, CLOSE);
        });
        ServingMetrics after = seen.get(seen.size() - 1);
        assertThat(after.requestsPerSecond()).isCloseTo(40, withinPercentage(5));
        assertThat(after.latencyP95Seconds()).isCloseTo(1.9, CLOSE);
        assertThat(after.latencyMeanSeconds()).isCloseTo(1.1, CLOSE);
        assertThat(after.firstTokenP95()).isEqualTo(new Percentile(60, true));
        assertThat(after.waitingRequests()).isEqualTo(6);
        assertThat(after.cachePercent()).isEqualTo(40);
    }

    @Test
    void theSameFiguresAreInThePast() throws SourceException {
        ServingMetrics present = of(read(), "chat");
        Instant scraped = Instant.now().minusSeconds(1);
        ServingHistory past = ((ServingPast) opened.source()).servingPast(present, scraped.minusSeconds(3600), scraped);

        assertThat(past.gaps()).isEmpty();
        assertThat(past.points().get(0).metrics()).isEqualTo(ServingMetrics.UNKNOWN);
        assertThat(past.points().get(120).metrics()).satisfies(last -> {
            // A point covers its step of 30 s, which is longer than the pods have been scraped.
            assertThat(last.requestsPerSecond()).isBetween(4.0, 44.0);
            assertThat(last.latencyP95Seconds()).isCloseTo(1.9, CLOSE);
            assertThat(last.errorPercent()).isCloseTo(10, CLOSE);
            assertThat(last.waitingRequests()).isEqualTo(6);
        });
    }

    @Test
    void eachServerIsReadByItsOwnNames() throws SourceException {
        Report report = read();

        assertThat(report.problems()).isEmpty();
        assertThat(of(report, "web")).isEqualTo(ServingMetrics.UNKNOWN);
        assertThat(of(report, "renamed").tokensPerSecond()).isCloseTo(4000, CLOSE);
        assertThat(of(report, "sglang")).satisfies(sglang -> {
            assertThat(sglang.requestsPerSecond()).isCloseTo(8, CLOSE);
            assertThat(sglang.tokensPerSecond()).isCloseTo(900, CLOSE);
            assertThat(sglang.errorPercent()).isZero();
            assertThat(sglang.waitingRequests()).isEqualTo(5);
            assertThat(sglang.cachePercent()).isEqualTo(97);
        });
        assertThat(of(report, "tgi")).satisfies(tgi -> {
            assertThat(tgi.requestsPerSecond()).isCloseTo(7, CLOSE);
            assertThat(tgi.errorPercent()).isCloseTo(10, CLOSE);
            assertThat(tgi.tokensPerSecond()).isCloseTo(300, CLOSE);
            assertThat(tgi.latencyP95()).isNull();
            assertThat(tgi.cachePercent()).isNull();
        });
        assertThat(of(report, "triton")).satisfies(triton -> {
            assertThat(triton.requestsPerSecond()).isCloseTo(30, CLOSE);
            assertThat(triton.latencyMeanSeconds()).isCloseTo(0.2, CLOSE);
            assertThat(triton.waitingRequests()).isEqualTo(6);
            assertThat(triton.tokensPerSecond()).isNull();
        });
        assertThat(of(report, "proxied").requestsPerSecond()).isCloseTo(20, CLOSE);
        assertThat(of(report, "proxied").errorPercent()).isCloseTo(25, CLOSE);
        assertThat(of(report, "knative").requestsPerSecond()).isCloseTo(4, CLOSE);
        assertThat(of(report, "knative").errorPercent()).isCloseTo(25, CLOSE);
        assertThat(of(report, "knative").latencyP95Seconds()).isCloseTo(0.475, CLOSE);
    }

    @Test
    void aFailedScrapeIsUnknownWhileItsRateStillFades() throws SourceException {
        assertThat(of(read(), "failing").measured()).isTrue();
        failing = true;

        Report report = await().atMost(Duration.ofMinutes(1))
                .until(this::read, now -> !of(now, "failing").measured());

        assertThat(of(report, "failing").requestsPerSecond()).isNull();
    }

    private Report read() throws SourceException {
        return opened.source().read();
    }

    private static ServingMetrics of(Report report, String service) {
        return ServingMetrics.of(
                "metrics",
                Map.of(),
                report.podMetrics().stream()
                        .filter(pod -> pod.pod().startsWith(service))
                        .toList());
    }

    private static String grown(String page, Instant started) {
        double seconds = Duration.between(started, Instant.now()).toMillis() / 1000.0;
        return RATE.matcher(page).replaceAll(rate -> Double.toString(Double.parseDouble(rate.group(1)) * seconds));
    }
}
