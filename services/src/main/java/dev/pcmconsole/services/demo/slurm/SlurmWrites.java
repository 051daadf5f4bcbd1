package dev.pcmconsole.services.demo.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.demo.world.ArrayPart;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The routes that change jobs and nodes which already exist. */
record SlurmWrites(Dialect dialect, Site site) {
    private static final Pattern ARRAY_TASK = Pattern.compile("(\\d{1,18})_(\\d{1,9})");

    private static final Pattern WAITING_TASKS = Pattern.compile("(\\d{1,18})_\\[(.+)]");

    Reply cancel(String id) {
        if (!dialect.old() && id.contains("[")) {
            return Reply.failed(422, Reply.Problem.UNPARSABLE);
        }
        List<Job> jobs = targets(id);
        if (jobs.isEmpty() || (dialect.old() && jobs.stream().anyMatch(job -> isOwnIdOfArrayTask(job, id)))) {
            return unknownJob();
        }
        // Waiting ones first, or the end of a running task would let the next one start.
        jobs.stream().sorted(Comparator.comparing(Job::state)).forEach(job -> site.end(job.id(), JobState.CANCELLED));
        return Reply.DONE;
    }

    /** {@code DELETE jobs}, for which it knows only the filter that keeps to waiting jobs. */
    Reply cancelWaiting(JsonNode body) {
        if (!body.at("/job_state/0").asText().equals("PENDING")) {
            return Reply.failed(422, Reply.Problem.UNPARSABLE);
        }
        body.path("jobs")
                .valueStream()
                .flatMap(id -> targets(id.asText()).stream())
                .filter(job -> job.state() == JobState.PENDING)
                .forEach(job -> site.end(job.id(), JobState.CANCELLED));
        return Reply.DONE;
    }

    /** Knows only {@code hold}. Any other key fails the whole update, yet with status 200. */
    Reply update(String id, JsonNode body) {
        if (body.size() != 1 || !body.path("hold").isBoolean()) {
            return Reply.failed(200, Reply.Problem.UNPARSABLE);
        }
        // Newer releases update only the record that has the id, even if that is an array's.
        List<Job> jobs = targets(id).stream()
                .filter(job -> dialect.old() || id.equals(Long.toString(job.id())))
                .toList();
        if (jobs.isEmpty()) {
            return unknownJob();
        }
        if (jobs.stream().allMatch(job -> job.state().finished())) {
            return Reply.failed(500, Reply.Problem.of(2021, "Job/step already completing or completed"));
        }
        jobs.forEach(job -> site.hold(job.id(), body.path("hold").asBoolean()));
        return Reply.DONE;
    }

    Reply updateNode(String name, JsonNode body) {
        return site.view().nodes().stream()
                .filter(state -> state.node().name().equals(name))
                .findFirst()
                .map(state -> setState(
                        state,
                        body.path("state").path(0).asText(),
                        body.path("reason").asText("")))
                .orElseGet(() -> Reply.failed(500, Reply.Problem.of(2018, "Invalid node name specified")));
    }

    private Reply setState(NodeState now, String wanted, String reason) {
        if (wanted.equals("DRAIN") && !reason.isBlank()) {
            boolean down = now.health() == NodeState.Health.DOWN;
            site.setHealth(now.node(), down ? NodeState.Health.DOWN : NodeState.Health.DRAIN, reason);
        } else if (wanted.equals("RESUME") && now.health() != NodeState.Health.UP) {
            site.setHealth(now.node(), NodeState.Health.UP, "");
        } else {
            String text =
                    wanted.equals("DRAIN") ? "A reason is required to drain a node" : "Invalid node state specified";
            return Reply.failed(500, Reply.Problem.of(2025, text));
        }
        return Reply.DONE;
    }

    /** Any list in brackets stands for all the waiting tasks of its array. */
    private List<Job> targets(String id) {
        Matcher waiting = WAITING_TASKS.matcher(id);
        if (waiting.matches()) {
            return site.view().jobs().stream()
                    .filter(job -> job.id() == Long.parseLong(waiting.group(1))
                            && job.array() != null
                            && job.array().waiting())
                    .toList();
        }
        Matcher task = ARRAY_TASK.matcher(id);
        if (task.matches()) {
            site.detach(Long.parseLong(task.group(1)), Integer.parseInt(task.group(2)));
        }
        return site.view().jobs().stream()
                .filter(job -> SlurmReads.answersTo(job, id))
                .toList();
    }

    private static boolean isOwnIdOfArrayTask(Job job, String id) {
        ArrayPart array = job.array();
        return array != null && job.id() != array.arrayId() && id.equals(Long.toString(job.id()));
    }

    private Reply unknownJob() {
        return Reply.failed(dialect.old() ? 500 : 404, Reply.Problem.UNKNOWN_JOB);
    }
}
