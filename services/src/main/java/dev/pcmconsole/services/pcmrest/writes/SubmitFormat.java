package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.source.SourceException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three versions of the HPC submit body. A server cannot be asked which it takes, so the configuration says. */
public enum SubmitFormat {
    MARCH_2024("2024-03"),
    JUNE_2024("2024-06"),
    YEAR_2025("2025");

    private static final List<String> WITHOUT_FIELD = List.of("ntasks-per-node", "mem", "qos", "array", "dependency");

    public final String setting;

    SubmitFormat(String setting) {
        this.setting = setting;
    }

    public static SubmitFormat of(String setting) {
        return Stream.of(values())
                .filter(format -> format.setting.equals(setting))
                .findFirst()
                .orElseThrow();
    }

    /** Options that a body has no field for go into the script. The server refuses a string for a number and the reverse. */
    ObjectNode body(SubmitHpc job, Cluster cluster) throws SourceException {
        ObjectNode body = JsonFields.object().put("name", job.name());
        BatchScript script = new BatchScript(job.script());
        for (String option : WITHOUT_FIELD) {
            script.option(option, job.options().get(option));
        }
        String adapter = cluster.adapter().id();
        if (this == YEAR_2025) {
            return of2025(body.put("clusterId", cluster.id()), job, script);
        }
        if (this == MARCH_2024) {
            if (!adapter.matches("\\d+")) {
                throw SourceException.error(Message.of("rest.submit.noAdapter"));
            }
            body.put("adapterId", new BigInteger(adapter));
            script.option("account", job.account());
        } else {
            body.putArray("adapterIds").add(adapter);
            optional(body, "account", job.account());
            optional(body, "partition", job.queue());
        }
        optional(body, "queue", job.queue());
        optional(body, "nNode", job.nodes());
        optional(body, "wallTime", wallTime(job));
        optional(body, "workDir", Names.blankToNull(job.folder()));
        Long cards = job.gpusPerNode();
        if (cards != null) {
            body.put("cardCount", cards);
        }
        if (job.gpuModel() != null) {
            script.option("gres", job.options().get("gres"));
        }
        job.environment().forEach(body.putObject("environment")::put);
        return body.put("cmdScript", script.text());
    }

    /** The keys of its parameters are not known, so the script carries everything. */
    private static ObjectNode of2025(ObjectNode body, SubmitHpc job, BatchScript script) throws SourceException {
        script.option("partition", job.queue())
                .option("account", job.account())
                .option("nodes", job.nodes())
                .option("gres", job.options().get("gres"))
                .option("time", wallTime(job))
                .option("chdir", Names.blankToNull(job.folder()))
                .export(job.environment());
        body.put("app", "").put("backend", "slurm").put("operateType", "");
        body.putObject("parameters");
        body.putObject("customParams");
        return body.put("scriptContent", script.text());
    }

    private static @Nullable String wallTime(SubmitHpc job) {
        Duration limit = job.timeLimit();
        return limit == null
                ? null
                : String.format(
                        Locale.ROOT, "%02d:%02d:%02d", limit.toHours(), limit.toMinutesPart(), limit.toSecondsPart());
    }

    private static void optional(ObjectNode body, String field, @Nullable Object value) {
        if (value != null) {
            body.put(field, value.toString());
        }
    }
}
