package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.serving.InferenceServer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The series of one inference server.
 *
 * @param prefix a regular expression for how their names begin. A scraper may store a colon as an underscore
 */
record ServerSeries(InferenceServer server, String prefix, List<Metric> metrics) {
    /** What a metric counts or measures. */
    enum Use {
        REQUESTS,
        /** Requests that ended well or badly, of which the errors are a part. */
        ANSWERS,
        TIMED,
        TIMED_SECONDS,
        LATENCY,
        FIRST_TOKEN,
        TOKENS,
        WAITING,
        RUNNING,
        CACHE
    }

    /**
     * @param name after the prefix
     * @param matchers what its query adds to the name
     * @param scale turns its values, or a histogram's bounds, into seconds or percent
     * @param picks which series of {@link Use#ANSWERS} are errors, or which of a gauge are read
     */
    record Metric(String name, String matchers, Set<Use> uses, double scale, Predicate<Map<String, String>> picks) {
        boolean isGauge() {
            return uses.contains(Use.WAITING) || uses.contains(Use.RUNNING) || uses.contains(Use.CACHE);
        }

        boolean isHistogram() {
            return uses.contains(Use.LATENCY) || uses.contains(Use.FIRST_TOKEN);
        }

        /** Any web server may have this metric, so it has no prefix and says nothing of what a pod runs. */
        boolean isGeneric() {
            return name.equals(WEB_REQUESTS);
        }

        /** Whether a present sample of it shows that a pod runs this server and is scraped. */
        boolean marksServer() {
            return !isHistogram() && !isGeneric() && !uses.contains(Use.TIMED_SECONDS);
        }

        private Metric where(String more) {
            return new Metric(name, more, uses, scale, picks);
        }

        private Metric times(double factor) {
            return new Metric(name, matchers, uses, factor, picks);
        }

        private Metric picking(String label, String values) {
            return new Metric(
                    name,
                    matchers,
                    uses,
                    scale,
                    labels -> labels.getOrDefault(label, "").matches(values));
        }
    }

    private static final String WEB_REQUESTS = "http_requests_total";
    private static final double MILLIS = 1e-3;

    static final List<ServerSeries> ALL = List.of(
            new ServerSeries(
                    InferenceServer.VLLM,
                    "vllm[:_]",
                    List.of(
                            counter("request_success_total", Use.REQUESTS),
                            counter("e2e_request_latency_seconds_bucket", Use.LATENCY),
                            counter("e2e_request_latency_seconds_sum", Use.TIMED_SECONDS),
                            counter("time_to_first_token_seconds_bucket", Use.FIRST_TOKEN),
                            counter("generation_tokens_total", Use.TOKENS),
                            counter(WEB_REQUESTS, Use.ANSWERS)
                                    .where("handler=~\"/v1/.*\",method=\"POST\"")
                                    .picking("status", "5.."),
                            gauge("num_requests_waiting", Use.WAITING),
                            gauge("num_requests_running", Use.RUNNING),
                            gauge("kv_cache_usage_perc", Use.CACHE).times(100),
                            gauge("gpu_cache_usage_perc", Use.CACHE).times(100))),
            new ServerSeries(
                    InferenceServer.SGLANG,
                    "sglang[:_]",
                    List.of(
                            counter("num_requests_total", Use.REQUESTS),
                            counter("e2e_request_latency_seconds_bucket", Use.LATENCY),
                            counter("e2e_request_latency_seconds_sum", Use.TIMED_SECONDS),
                            counter("time_to_first_token_seconds_bucket", Use.FIRST_TOKEN),
                            counter("generation_tokens_total", Use.TOKENS),
                            counter("http_responses_total", Use.ANSWERS)
                                    .where("method!=\"GET\"")
                                    .picking("status_code", "5.."),
                            gauge("num_queue_reqs", Use.WAITING).picking("priority", ""),
                            gauge("num_running_reqs", Use.RUNNING).picking("priority", ""),
                            gauge("token_usage", Use.CACHE).times(100))),
            new ServerSeries(
                    InferenceServer.TGI,
                    "tgi_",
                    List.of(
                            counter("request_success", Use.REQUESTS, Use.ANSWERS),
                            // The two that are left out are the caller's fault.
                            counter("request_failure", Use.ANSWERS).picking("err", "(?!validation$|template$).*"),
                            counter("request_duration_bucket", Use.LATENCY),
                            counter("request_duration_sum", Use.TIMED_SECONDS),
                            counter("request_generated_tokens_sum", Use.TOKENS),
                            gauge("queue_size", Use.WAITING),
                            gauge("batch_current_size", Use.RUNNING))),
            new ServerSeries(
                    InferenceServer.TRITON,
                    "nv_",
                    List.of(
                            counter("inference_request_success", Use.REQUESTS, Use.ANSWERS, Use.TIMED),
                            counter("inference_request_failure", Use.ANSWERS).picking("reason", ".*"),
                            counter("inference_request_duration_us", Use.TIMED_SECONDS)
                                    .times(1e-6),
                            counter("inference_first_response_histogram_ms_bucket", Use.FIRST_TOKEN)
                                    .times(MILLIS),
                            gauge("inference_pending_request_count", Use.WAITING),
                            gauge("trt_llm_kv_cache_block_metrics", Use.CACHE)
                                    .picking("kv_cache_block_type", "fraction")
                                    .times(100))),
            new ServerSeries(
                    InferenceServer.KNATIVE,
                    "revision_app_request_",
                    List.of(
                            counter("count", Use.REQUESTS, Use.ANSWERS).picking("response_code_class", "5xx"),
                            counter("latencies_bucket", Use.LATENCY).times(MILLIS),
                            counter("latencies_sum", Use.TIMED_SECONDS).times(MILLIS))),
            new ServerSeries(
                    InferenceServer.KNATIVE,
                    "kn_(queueproxy_app|serving_invocation)_duration_seconds_",
                    List.of(
                            counter("count", Use.REQUESTS, Use.ANSWERS).picking("http_response_status_code", "5.."),
                            counter("bucket", Use.LATENCY),
                            counter("sum", Use.TIMED_SECONDS))));

    /** The names that mark any of the servers. */
    static String namePattern() {
        return ALL.stream().map(ServerSeries::marks).collect(Collectors.joining("|"));
    }

    /** The names that mark this server. A distribution may put a prefix of its own before them. */
    String marks() {
        return metrics.stream()
                .filter(Metric::marksServer)
                .map(Metric::name)
                .collect(Collectors.joining("|", "([a-zA-Z0-9_:]*[_:])?" + prefix + "(", ")"));
    }

    private static Metric counter(String name, Use... uses) {
        return new Metric(name, "", Set.of(uses), 1, labels -> false);
    }

    private static Metric gauge(String name, Use use) {
        return new Metric(name, "", Set.of(use), 1, labels -> true);
    }
}
