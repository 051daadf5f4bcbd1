package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.regex.Pattern;

/**
 * The series of the inference servers in a site's pods. A counter is given by its rate, since the console reads nothing
 * else of it.
 */
final class InferenceSeries {
    static final Pattern NAMES = Pattern.compile("(vllm:|nv_inference_|http_requests_).*");

    private static final List<Double> BOUNDS =
            List.of(0.04, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 20.0, 40.0, Double.POSITIVE_INFINITY);
    private static final int TOKENS_OF_AN_ANSWER = 210;
    private static final int KEPT_SECONDS = 15 * 86_400;

    /** What each pod whose name fits does. A server with no time to first token is a Triton, and any other a vLLM. */
    private record Service(
            String pods, double requests, double errorShare, double seconds, double firstToken, double cache) {}

    private static final List<Service> SERVICES = List.of(
            new Service("chat-v3-.*", 5.2, 0.002, 2.4, 0.16, 0.62),
            new Service("chat-v4-.*", 6.6, 0.011, 1.7, 0.11, 0.71),
            new Service("qwen-72b-v1-[a-z-]+-\\w{4}-\\d", 1.4, 0, 7.5, 1.3, 0.96),
            new Service("moderation-.*00001.*", 9, 0, 0.2, 0.03, 0.18),
            new Service("moderation-.*", 2.3, 0.004, 0.14, 0.02, 0.07),
            new Service("(llm|vllm|summarize).*", 3.1, 0.001, 3.2, 0.22, 0.48),
            new Service("asr-stream-.*", 38, 0.006, 0.09, 0, 0),
            new Service("tts-.*", 11, 0, 0.31, 0, 0));

    private final GpuLoad load;
    private final Steps grid;
    private final Expression.Selector selector;
    private final List<Series> found = new ArrayList<>();

    private InferenceSeries(GpuLoad load, Steps grid, Expression.Selector selector) {
        this.load = load;
        this.grid = grid;
        this.selector = selector;
    }

    static List<Series> select(GpuLoad load, Steps grid, Expression.Selector selector) {
        InferenceSeries all = new InferenceSeries(load, grid, selector);
        for (Job pod : load.jobs()) {
            if (pod.spec().program().equals("server")) {
                SERVICES.stream()
                        .filter(service -> pod.spec().name().matches(service.pods()))
                        .findFirst()
                        .ifPresent(service -> all.addPod(pod, service));
            }
        }
        return all.found;
    }

    private void addPod(Job pod, Service service) {
        LongToDoubleFunction demand = time -> 1
                + 0.2 * Noise.wave(pod.spec().name().substring(0, 3).hashCode(), time - load.opened(), 900)
                + 0.05 * Noise.wave(pod.id(), time - load.opened(), 150);
        LongToDoubleFunction requests = time -> service.requests() * demand.applyAsDouble(time);
        LongToDoubleFunction errors = time -> requests.applyAsDouble(time)
                * service.errorShare()
                * (1 + 0.8 * Noise.wave(pod.id() + 1, time - load.opened(), 400));
        LongToDoubleFunction seconds =
                time -> requests.applyAsDouble(time) * service.seconds() * demand.applyAsDouble(time);
        if (service.firstToken() == 0) {
            add(pod, "nv_inference_request_success", requests);
            add(pod, "nv_inference_request_failure", errors, "reason", "BACKEND");
            add(pod, "nv_inference_request_duration_us", time -> 1e6 * seconds.applyAsDouble(time));
            add(pod, "nv_inference_pending_request_count", time -> 0);
            return;
        }
        LongToDoubleFunction cache = time -> Math.min(1, service.cache() + 0.15 * (demand.applyAsDouble(time) - 1));
        add(pod, "vllm:request_success_total", requests, "finished_reason", "stop");
        add(pod, "http_requests_total", requests, "handler", "/v1/completions", "method", "POST", "status", "2xx");
        add(pod, "http_requests_total", errors, "handler", "/v1/completions", "method", "POST", "status", "5xx");
        add(
                pod,
                "vllm:generation_tokens_total",
                time -> requests.applyAsDouble(time) * TOKENS_OF_AN_ANSWER * Math.min(1, service.seconds()));
        add(pod, "vllm:e2e_request_latency_seconds_sum", seconds);
        add(pod, "vllm:num_requests_running", time -> Math.rint(seconds.applyAsDouble(time)));
        add(pod, "vllm:num_requests_waiting", time -> Math.rint(Math.max(0, 300 * (cache.applyAsDouble(time) - 0.9))));
        add(pod, "vllm:kv_cache_usage_perc", cache);
        Map.of(
                        "vllm:e2e_request_latency_seconds_bucket",
                        service.seconds(),
                        "vllm:time_to_first_token_seconds_bucket",
                        service.firstToken())
                .forEach((name, mean) -> BOUNDS.forEach(bound -> add(
                        pod,
                        name,
                        time -> requests.applyAsDouble(time)
                                * -Math.expm1(-Math.pow(0.89 * bound / mean / demand.applyAsDouble(time), 2)),
                        "le",
                        bound.isInfinite() ? "+Inf" : bound.toString())));
    }

    /** {@code more} holds the names and values of further labels in turn. */
    private void add(Job pod, String name, LongToDoubleFunction value, String... more) {
        if (!selector.acceptsName(name)) {
            return;
        }
        Map<String, String> labels = new HashMap<>(Map.of(
                "job",
                "inference",
                "namespace",
                pod.spec().tenant(),
                "pod",
                pod.spec().name()));
        for (int i = 0; i < more.length; i += 2) {
            labels.put(more[i], more[i + 1]);
        }
        if (selector.accepts(new Labels(labels))) {
            found.add(new Series(name, new Labels(labels), grid.steps(), step -> {
                long time = grid.scraped(step);
                boolean scraped = time >= Math.max(pod.started(), load.until() - KEPT_SECONDS)
                        && time <= load.until()
                        && (pod.ended() == 0 || time < pod.ended());
                return scraped ? value.applyAsDouble(time) : Double.NaN;
            }));
        }
    }
}
