package dev.pcmconsole.services.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares jobs with what arena printed, and lists every difference as {@code job field=our value}. */
final class ArenaAnswers {
    private ArenaAnswers() {}

    static List<String> differences(List<ServingJob> jobs, JsonNode answers) {
        assertThat(jobs).hasSize(answers.size());
        List<String> differences = new ArrayList<>();
        for (JsonNode answer : answers) {
            String version = answer.path("version").asText();
            String id = answer.path("namespace").asText() + "/"
                    + answer.path("name").asText() + (version.isEmpty() ? "" : " " + version);
            Map<String, String> theirs = fields(answer);
            fields(ClusterClient.job(jobs, id)).forEach((field, value) -> {
                if (!value.equals(theirs.get(field))) {
                    differences.add(id + " " + field + (field.equals("pods") ? "" : "=" + value));
                }
            });
        }
        return differences;
    }

    private static Map<String, String> fields(ServingJob job) {
        return Map.of(
                "type",
                Names.of(job.type()),
                "desired",
                number(job.desired()),
                "available",
                number(job.available()),
                "cpus",
                number(job.demand().cpus()),
                "gpus",
                number(job.demand().gpus()),
                "gpuMemory",
                number(job.demand().gpuMemoryGiB()),
                "gpuCore",
                number(job.demand().gpuCorePercent()),
                "address",
                requireNonNullElse(job.address(), job.type() == ServingType.KSERVE ? "" : "N/A"),
                "endpoints",
                job.endpoints().stream()
                        .map(port -> port.name() + ":" + port.port() + ":" + requireNonNullElse(port.nodePort(), 0))
                        .collect(Collectors.joining(",")),
                "pods",
                job.instances().stream()
                        .map(ArenaAnswers::line)
                        .sorted()
                        .toList()
                        .toString());
    }

    private static Map<String, String> fields(JsonNode job) {
        return Map.of(
                "type",
                Names.lower(job.path("type").asText()),
                "desired",
                number(job, "desiredInstances"),
                "available",
                number(job, "availableInstances"),
                "cpus",
                number(job, "requestCPUs"),
                "gpus",
                number(job, "requestGPUs"),
                "gpuMemory",
                number(job, "requestGPUMemory"),
                "gpuCore",
                number(job, "requestGPUCore"),
                "address",
                job.path("ip").asText(),
                "endpoints",
                job.path("endpoints")
                        .valueStream()
                        .map(port -> port.path("name").asText() + ":" + port.path("port") + ":" + port.path("nodePort"))
                        .collect(Collectors.joining(",")),
                "pods",
                job.path("instances")
                        .valueStream()
                        .map(ArenaAnswers::line)
                        .sorted()
                        .toList()
                        .toString());
    }

    private static String line(Instance pod) {
        return Stream.of(
                        pod.name(),
                        pod.status(),
                        pod.readyContainers(),
                        pod.totalContainers(),
                        pod.restarts(),
                        pod.node(),
                        pod.nodeIp(),
                        pod.ip(),
                        number(pod.gpus()),
                        number(pod.gpuMemoryGiB()),
                        number(pod.gpuCorePercent()))
                .map(value -> Objects.toString(value, ""))
                .collect(Collectors.joining(" "));
    }

    private static String line(JsonNode pod) {
        return Stream.of(
                        "name",
                        "status",
                        "readyContainers",
                        "totalContainers",
                        "restartCount",
                        "nodeName",
                        "nodeIP",
                        "ip",
                        "requestGPUs",
                        "requestGPUMemory",
                        "requestGPUCore")
                .map(field -> pod.path(field).asText())
                .collect(Collectors.joining(" "));
    }

    private static String number(JsonNode job, String field) {
        return number(job.path(field).numberValue());
    }

    private static String number(Number value) {
        return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
}
