package dev.pcmconsole.services.slurm.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.services.http.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** The body of a submit, in the shape of one API version. */
final class JobDescription {
    /** Slurm refuses an empty environment, and passes on no login environment. */
    private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

    private JobDescription() {}

    static ObjectNode of(SubmitHpc order, int version, String comment) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode job = body.putObject("job");
        (version >= 41 ? job : body).put("script", order.script().replace("\r\n", "\n"));
        job.put("name", order.name())
                .put("current_working_directory", order.folder())
                .put("comment", comment);
        if (order.queue() != null) {
            job.put("partition", order.queue());
        }
        if (order.account() != null) {
            job.put("account", order.account());
        }
        putSize(job, order, version);
        if (order.timeLimit() != null) {
            long minutes = (order.timeLimit().toSeconds() + 59) / 60;
            if (version == 38) {
                job.put("time_limit", minutes);
            } else {
                job.putObject("time_limit")
                        .put("set", true)
                        .put("infinite", false)
                        .put("number", minutes);
            }
        }
        putEnvironment(job, order.environment(), version);
        return body;
    }

    private static void putSize(ObjectNode job, SubmitHpc order, int version) {
        // Without a node count, Slurm takes no notice of the tasks per node.
        long nodes = requireNonNullElse(order.nodes(), 1L);
        if (version == 38) {
            job.put("nodes", nodes);
        } else {
            job.put("nodes", Long.toString(nodes));
        }
        if (order.coresPerNode() != null) {
            job.put("tasks_per_node", order.coresPerNode());
        }
        long gpus = requireNonNullElse(order.gpusPerNode(), 0L);
        if (gpus > 0 && version == 38) {
            job.put("gres", "gpu:" + gpus);
        } else if (gpus > 0) {
            job.put("tres_per_node", (version == 39 ? "gres:gpu:" : "gres/gpu:") + gpus);
        }
    }

    private static void putEnvironment(ObjectNode job, Map<String, String> given, int version) {
        Map<String, String> variables = new LinkedHashMap<>(given);
        variables.putIfAbsent("PATH", DEFAULT_PATH);
        if (version == 38) {
            variables.forEach(job.putObject("environment")::put);
        } else {
            ArrayNode list = job.putArray("environment");
            variables.forEach((name, value) -> list.add(name + "=" + value));
        }
    }
}
