package dev.pcmconsole.services.demo.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.plan.Workload;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One request to submit a job, read by the rules of its API version. */
record Submission(Dialect dialect, Site site, JsonNode body) {
    private static final Pattern GPUS = Pattern.compile("(?:gres[:/])?gpu(?::([a-zA-Z]\\w*))?(?:[:=](\\d{1,4}))?");
    private static final Pattern ARRAY = Pattern.compile("(\\d{1,3})-(\\d{1,3})(?::([1-9]\\d?))?(?:%(\\d{1,3}))?");

    Reply submit(LongConsumer onCreated) {
        JsonNode environment = job().path("environment");
        if (environment.isEmpty() || (dialect.old() ? !environment.isObject() : !environment.isArray())) {
            return refuse(2127, "environment must be set");
        }
        if (!script().startsWith("#!")) {
            return refuse(9001, "The script is missing, or does not begin with #!");
        }
        Matcher array = ARRAY.matcher(text("array", ""));
        List<Integer> indexes = array.matches() ? indexes(array) : List.of();
        if (indexes.isEmpty() && !text("array", "").isEmpty()) {
            return refuse(2058, "Invalid job array specification");
        }
        Optional<QueuePlan> queue =
                site.plan().queue(text("partition", site.plan().queues().get(0).name()));
        if (queue.isEmpty()) {
            return refuse(2000, "Invalid partition name specified");
        }
        JobSpec spec = spec(queue.get());
        if (!queue.get().fits(spec.size()) || !cardTypeExists()) {
            // The real one refuses too, and still leaves a failed job behind.
            site.end(site.submit(spec), JobState.FAILED);
            return refuse(2014, "Requested node configuration is not available");
        }
        long id = site.submit(spec, indexes, indexes.isEmpty() ? 0 : group(array, 4, 0));
        onCreated.accept(id);
        return accepted(id, spec);
    }

    /** A held or overlong job exists, although the answer has an error beside its id. */
    private Reply accepted(long id, JobSpec spec) {
        List<Reply.Problem> notes = new ArrayList<>();
        if (job().path("hold").asBoolean()) {
            site.hold(id, true);
            notes.add(Reply.Problem.ofSubmit(2042, "Job is in held state, pending scheduler release"));
        } else if (!spec.queue().allows(spec.limitMinutes())) {
            notes.add(Reply.Problem.ofSubmit(2015, "Requested partition configuration not available now"));
        }
        return new Reply(
                200, notes, out -> out.put("job_id", id).put("step_id", "BATCH").put("job_submit_user_msg", ""));
    }

    private JobSpec spec(QueuePlan queue) {
        int nodes = number("nodes", number("minimum_nodes", 1));
        int tasksPerNode = number("tasks_per_node", (number("tasks", nodes) + nodes - 1) / nodes);
        int cpus = Math.max(tasksPerNode * number("cpus_per_task", 1), number("minimum_cpus_per_node", 1));
        Matcher gpus = GPUS.matcher(gres());
        return new JobSpec(
                text("name", "job"),
                "script",
                text("account", Tenant.PLATFORM.name()),
                World.OPERATOR,
                queue,
                new Workload.Size(nodes, cpus, gpus.matches() ? group(gpus, 2, 1) : 0),
                number("time_limit", queue.maxMinutes()),
                text("current_working_directory", "/tmp"),
                text("standard_output", ""));
    }

    private boolean cardTypeExists() {
        Matcher gpus = GPUS.matcher(gres());
        return gres().isEmpty()
                || (gpus.matches()
                        && (gpus.group(1) == null
                                || gpus.group(1).equals(site.plan().gpu().shortName())));
    }

    private String gres() {
        return text(dialect.old() ? "gres" : "tres_per_node", "");
    }

    private String script() {
        String outer = body.path("script").asText("");
        return dialect.old() ? outer : text("script", outer);
    }

    private String text(String name, String otherwise) {
        String value = job().path(name).asText("");
        return value.isEmpty() ? otherwise : value;
    }

    /** A positive number, given bare, as text or, in the newer versions, in a wrapper. */
    private int number(String name, int otherwise) {
        JsonNode value = job().path(name);
        int number = (!dialect.old() && value.path("set").asBoolean() ? value.path("number") : value).asInt();
        return number > 0 ? number : otherwise;
    }

    private JsonNode job() {
        return body.path("job");
    }

    private static List<Integer> indexes(Matcher array) {
        int last = group(array, 2, 0);
        int step = group(array, 3, 1);
        return Stream.iterate(group(array, 1, 0), i -> i <= last, i -> i + step).toList();
    }

    private static int group(Matcher matcher, int group, int otherwise) {
        return matcher.group(group) == null ? otherwise : Integer.parseInt(matcher.group(group));
    }

    private static Reply refuse(int code, String text) {
        return Reply.failed(500, Reply.Problem.ofSubmit(code, text));
    }
}
