package dev.pcmconsole.services.demo.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.net.Variant.SubmitFormat;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.plan.Workload;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An HPC submit body of any of the three formats.
 *
 * @param settings sbatch options by their long names: the script's {@code #SBATCH} lines, under the body's own fields
 */
record HpcRequest(Site site, String name, String description, Map<String, String> settings) {
    private static final Pattern DIRECTIVE = Pattern.compile("(?m)^#SBATCH\\s+--([\\w-]+)[= ](\\S+)");
    /** The names that bodies use, and the options that they stand for. */
    private static final Map<String, String> OPTIONS = Map.of(
            "queue",
            "partition",
            "nNode",
            "nodes",
            "wallTime",
            "time",
            "workDir",
            "chdir",
            "stdOutFile",
            "output",
            "cardCount",
            "gres");

    static HpcRequest read(Body body, SubmitFormat format, Clusters clusters) {
        body.require("name");
        return format == SubmitFormat.YEAR_2025 ? of2025(body, clusters) : of2024(body, format, clusters);
    }

    private static HpcRequest of2024(Body body, SubmitFormat format, Clusters clusters) {
        body.check(Body::isLong, "tenantId", "taskId")
                .check(JsonNode::isTextual, "appType", "appName", "submitType", "stdErrFile", "stdInput");
        Stream.of("environment", "matchLabels").forEach(body::stringMap);
        Map<String, String> fields = new HashMap<>();
        Stream.of("queue", "nNode", "wallTime", "workDir", "stdOutFile")
                .forEach(field -> fields.put(field, body.string(field)));
        fields.put("cardCount", body.integer("cardCount") == 0 ? "" : Long.toString(body.integer("cardCount")));
        List<String> adapters;
        if (format == SubmitFormat.MARCH_2024) {
            adapters = List.of(Long.toString(body.integer("adapterId")));
        } else {
            adapters = body.require("adapterIds")
                    .check(JsonNode::isTextual, "clusterType")
                    .strings("adapterIds");
            Stream.of("account", "partition").forEach(field -> fields.put(field, body.string(field)));
        }
        Map<String, String> settings = settings(body.string("cmdScript"), fields);
        // These bodies name no cluster, so the coordinator picks one that has the queue.
        Site site = adapters.stream()
                .map(Adapter::byId)
                .filter(Adapter.HPC::equals)
                .flatMap(adapter -> clusters.sitesOf(adapter).stream())
                .min(Comparator.comparing(s ->
                        s.plan().queue(settings.getOrDefault("partition", "")).isEmpty()))
                .orElseThrow(() -> Refusal.failed("the adapter has no HPC cluster"));
        return new HpcRequest(site, body.string("name"), body.string("description"), settings);
    }

    private static HpcRequest of2025(Body body, Clusters clusters) {
        body.require("clusterId")
                .check(JsonNode::isTextual, "app", "backend", "operateType")
                .stringMap("customParams");
        return new HpcRequest(
                clusters.reach(Adapter.HPC, body.string("clusterId")),
                body.string("name"),
                body.string("description"),
                settings(body.string("scriptContent"), body.stringMap("parameters")));
    }

    private static Map<String, String> settings(String script, Map<String, String> fields) {
        Map<String, String> settings = new HashMap<>();
        DIRECTIVE.matcher(script).results().forEach(line -> settings.put(line.group(1), line.group(2)));
        fields.forEach((field, value) -> {
            if (!value.isEmpty()) {
                settings.put(OPTIONS.getOrDefault(field, field), value);
            }
        });
        return settings;
    }

    JobSpec spec() {
        String queueName =
                settings.getOrDefault("partition", site.plan().queues().get(0).name());
        QueuePlan queue =
                site.plan().queue(queueName).orElseThrow(() -> Refusal.failed("invalid partition " + queueName));
        int cpus = count("ntasks-per-node", 1) * count("cpus-per-task", 1);
        Workload.Size size = new Workload.Size(count("nodes", 1), cpus, count("gres", 0));
        if (!queue.fits(size)) {
            throw Refusal.failed("partition " + queueName + " has no such nodes");
        }
        return new JobSpec(
                name,
                "script",
                settings.getOrDefault("account", Tenant.PLATFORM.name()),
                World.OPERATOR,
                queue,
                size,
                minutes(settings.getOrDefault("time", Integer.toString(queue.maxMinutes()))),
                settings.getOrDefault("chdir", "/scratch/" + World.OPERATOR),
                settings.getOrDefault("output", ""));
    }

    /** A number, or the one that ends a request such as {@code gpu:a100:2}. */
    private int count(String option, int otherwise) {
        String value =
                settings.getOrDefault(option, Integer.toString(otherwise)).replaceFirst(".*:", "");
        if (!value.matches("\\d{1,4}")) {
            throw Refusal.failed("invalid value for " + option);
        }
        return Integer.parseInt(value);
    }

    /** Minutes, or {@code [D-]HH:MM:SS}. */
    private static int minutes(String time) {
        if (time.matches("\\d{1,6}")) {
            return Integer.parseInt(time);
        }
        if (!time.matches("(\\d{1,3}-)?\\d{1,4}:\\d\\d:\\d\\d")) {
            throw Refusal.failed("invalid time limit " + time);
        }
        int[] parts = Stream.of((time.contains("-") ? time : "0-" + time).split("[-:]", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        return (parts[0] * 24 + parts[1]) * 60 + parts[2] + (parts[3] > 0 ? 1 : 0);
    }
}
