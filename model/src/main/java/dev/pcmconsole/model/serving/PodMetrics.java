package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Buildable;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one scrape says of one server in one pod. Counts of events are rates, for a second. Null is unknown.
 *
 * @param namespace null where no label names the pod
 * @param pod its name, or its IP address if there is no namespace
 * @param model empty where the series name none
 * @param scrape tells apart two scrapes of one pod, which count the same requests
 * @param labels those that the scrape gave to the series
 * @param current the last scrape worked. If not, the rates are what remains of the pod's work in the rate window
 * @param answers the requests of which {@code errors} are a part
 * @param timedSeconds the time that the {@code timed} requests took together
 */
@Buildable
public record PodMetrics(
        InferenceServer server,
        @Nullable String namespace,
        String pod,
        String model,
        String scrape,
        Map<String, String> labels,
        boolean current,
        @Nullable Double requests,
        @Nullable Double answers,
        @Nullable Double errors,
        @Nullable Double timed,
        @Nullable Double timedSeconds,
        @Nullable Histogram latency,
        @Nullable Histogram firstToken,
        @Nullable Double tokens,
        @Nullable Double waiting,
        @Nullable Double running,
        @Nullable Double cachePercent) {

    /** Kubernetes draws generated names from these characters. */
    private static final String OF_DEPLOYMENT = "-[b-df-hj-np-tv-xz24-9]{6,10}-[b-df-hj-np-tv-xz24-9]{5}";

    private static final String OF_STATEFUL_SET = "-[0-9]+";
    private static final Pattern GENERATED = Pattern.compile("(?:(" + OF_DEPLOYMENT + ")|" + OF_STATEFUL_SET + ")$");

    /** A regular expression for the names of all pods, past and present, of this pod's Deployment or StatefulSet. */
    public static String siblingsOf(String pod) {
        Matcher end = GENERATED.matcher(pod);
        boolean generated = end.find();
        String stem = (generated ? pod.substring(0, end.start()) : pod).replaceAll("[^\\w:-]", "[.]");
        return !generated ? stem : stem + (end.group(1) == null ? OF_STATEFUL_SET : OF_DEPLOYMENT);
    }

    /** Whether these are the figures of that pod. On its node's network, a pod shares its address with others. */
    public boolean isOf(Instance instance) {
        return namespace == null
                ? pod.equals(instance.ip()) && !pod.equals(instance.nodeIp())
                : pod.equals(instance.name());
    }

    /** Only what still counts towards a total once the pod, or its scrape, has ended. */
    public PodMetrics ratesOnly() {
        return PodMetricsBuilder.builder(this)
                .current(false)
                .waiting(null)
                .running(null)
                .cachePercent(null)
                .build();
    }
}
