package dev.pcmconsole.services.kubernetes.objects;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status column of kubectl, with the counts beside it. */
public record PodStatus(String text, int readyContainers, int restarts) {
    public static PodStatus of(JsonNode pod) {
        JsonNode status = pod.path("status");
        PodStatus found = initialising(pod).orElseGet(() -> running(pod));
        String text = found.text;
        if (pod.path("metadata").hasNonNull("deletionTimestamp")) {
            text = status.path("reason").asText().equals("NodeLost") ? "Unknown" : "Terminating";
        }
        return new PodStatus(text.intern(), found.readyContainers, found.restarts);
    }

    private static Optional<PodStatus> initialising(JsonNode pod) {
        JsonNode declared = pod.path("spec").path("initContainers");
        int restarts = 0;
        int index = 0;
        for (JsonNode container : pod.path("status").path("initContainerStatuses")) {
            restarts += container.path("restartCount").asInt();
            JsonNode ended = container.path("state").path("terminated");
            boolean done = ended.isObject() && ended.path("exitCode").asInt() == 0;
            if (!done && !isStartedSidecar(container, declared)) {
                String reason = reasonOf(container);
                return Optional.of(new PodStatus(
                        "Init:"
                                + (reason == null || reason.equals("PodInitializing")
                                        ? index + "/" + declared.size()
                                        : reason),
                        0,
                        restarts));
            }
            index++;
        }
        return Optional.empty();
    }

    private static boolean isStartedSidecar(JsonNode container, JsonNode declared) {
        return container.path("started").asBoolean()
                && declared.valueStream()
                        .anyMatch(spec -> spec.path("name").equals(container.path("name"))
                                && spec.path("restartPolicy").asText().equals("Always"));
    }

    private static PodStatus running(JsonNode pod) {
        JsonNode status = pod.path("status");
        String text = null;
        int ready = 0;
        int restarts = 0;
        for (JsonNode container : status.path("containerStatuses")) {
            restarts += container.path("restartCount").asInt();
            if (container.path("ready").asBoolean() && container.path("state").has("running")) {
                ready++;
            }
            text = text == null ? reasonOf(container) : text;
        }
        if (text == null) {
            text = requireNonNullElse(
                    Attributes.text(status.path("reason")), status.path("phase").asText("Pending"));
        }
        return new PodStatus(text.equals("Completed") && ready > 0 ? "Running" : text, ready, restarts);
    }

    private static @Nullable String reasonOf(JsonNode container) {
        JsonNode ended = container.path("state").path("terminated");
        if (!ended.isObject()) {
            return Attributes.text(container.path("state").path("waiting").path("reason"));
        }
        int signal = ended.path("signal").asInt();
        return requireNonNullElse(
                Attributes.text(ended.path("reason")),
                signal != 0
                        ? "Signal:" + signal
                        : "ExitCode:" + ended.path("exitCode").asInt());
    }
}
