package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.plan.Noise;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/** What a container prints: a line every two seconds or, if it crashes, the output of its last start. */
record ContainerLog(String pod, long started, long until, boolean crashed) {
    private static final int PERIOD = 2;
    private static final int KEPT_SECONDS = 3600;
    private static final List<String> CRASH = List.of(
            "INFO  loading the model from /models/current",
            "INFO  allocating the decoder cache for 512 streams",
            "WARN  only 3.1 GiB of GPU memory is left",
            "ERROR CUDA out of memory while allocating 6.0 GiB",
            "ERROR the server stops with status 1");

    static ContainerLog of(JsonNode pod, boolean previous, long now) {
        String name = pod.at("/metadata/name").asText();
        JsonNode status = pod.at("/status/containerStatuses/0");
        boolean crashed = status.path("restartCount").asInt() > 0;
        if (previous && !crashed) {
            throw new ApiError(400, "previous terminated container in pod \"" + name + "\" not found");
        }
        if (pod.at("/status/phase").asText().equals("Pending")) {
            throw new ApiError(400, "container in pod \"" + name + "\" is waiting to start");
        }
        if (crashed) {
            return new ContainerLog(name, now - (previous ? 400 : 100), now, true);
        }
        long created =
                Instant.parse(pod.at("/metadata/creationTimestamp").asText()).getEpochSecond();
        long ended = status.path("ready").asBoolean()
                ? Long.MAX_VALUE
                : Instant.parse(pod.at("/status/conditions/0/lastTransitionTime")
                                .asText())
                        .getEpochSecond();
        return new ContainerLog(name, Math.max(created, Math.min(now, ended) - KEPT_SECONDS), ended, false);
    }

    /** The lines of the seconds from {@code from} to {@code to}, both included. */
    List<String> lines(long from, long to, boolean stamped) {
        long last = Math.min(to, crashed ? started + CRASH.size() - 1 : until);
        return LongStream.rangeClosed(Math.max(from, started), last)
                .filter(time -> crashed || time % PERIOD == 0)
                .mapToObj(time -> (stamped ? Manifests.time(time) + " " : "")
                        + Manifests.time(time).substring(11, 19) + " " + line(time) + "\n")
                .toList();
    }

    private String line(long time) {
        if (crashed) {
            return CRASH.get((int) (time - started));
        }
        long noise = Noise.hash(pod.hashCode(), time) >>> 1;
        return (noise % 47 == 0 ? "WARN  slow batch" : "INFO  batch") + " size=" + (1 + noise % 32) + " took="
                + (noise % 47 == 0 ? 900 + noise % 700 : 18 + noise % 90) + "ms";
    }
}
