package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Faculty;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.world.ArrayPart;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the record of a job. */
record JobWriter(JsonOut out, Dialect dialect, SiteView site, Comments comments) {
    private static final int SIGTERM = 15;
    private static final long YEAR_SECONDS = 365L * 24 * 3600;
    private static final long TOP_PRIORITY = 4_294_901_759L;

    void write(Job job) {
        JobSpec spec = job.spec();
        out.put("job_id", job.id())
                .put("name", spec.name())
                .put("account", spec.tenant())
                .put("user_name", spec.user())
                .put("user_id", 2000 + Math.floorMod(spec.user().hashCode(), 1000))
                .put("group_name", "users")
                .put("association_id", 1 + Math.floorMod(spec.user().hashCode(), 97))
                .put("cluster", site.plan().slug())
                .put("partition", spec.queue().name())
                .put("qos", "normal")
                .put("batch_flag", true)
                .put("comment", comments.of(job.id()))
                .put("restart_cnt", 0);
        state(job);
        times(job);
        resources(job);
        array(job.array());
        files(job);
    }

    private void state(Job job) {
        if (dialect.old()) {
            out.put("job_state", job.state().name());
        } else {
            out.strings("job_state", List.of(job.state().name())).put("hold", job.held());
        }
        String reason = reason(job);
        out.put("state_reason", reason.isEmpty() ? "None" : reason).put("state_description", "");
        out.put("dependency", reason.equals("Dependency") ? "afterany:" + (job.id() - 1) + "(unfulfilled)" : "");
        dialect.number(out, "priority", job.held() ? 0 : TOP_PRIORITY - job.id());
        boolean killed = job.started() > 0 && (job.state() == JobState.CANCELLED || job.state() == JobState.TIMEOUT);
        exit("exit_code", job.exitCode(), killed);
        exit("derived_exit_code", 0, false);
    }

    /** Where the limits can be read, a job's reason must agree with them. */
    private String reason(Job job) {
        String reason = job.reason(site.time());
        if (Faculty.at(site.plan()).isEmpty() || !(reason.equals("Resources") || reason.startsWith("QOS"))) {
            return reason;
        }
        return job.exceedsCardLimit(site.plan(), site.jobs())
                ? "AssocGrpGRES"
                : reason.equals("Resources") ? reason : "Priority";
    }

    private void exit(String name, int code, boolean killed) {
        if (dialect.old()) {
            out.put(name, killed ? SIGTERM : code << 8);
            return;
        }
        out.object(name, () -> {
            String plain = code == 0 ? "SUCCESS" : "ERROR";
            out.strings("status", List.of(killed ? "SIGNALED" : plain));
            dialect.number(out, "return_code", code);
            out.object("signal", () -> {
                if (killed) {
                    dialect.number(out, "id", SIGTERM);
                } else {
                    dialect.unset(out, "id");
                }
                out.put("name", killed ? "TERM" : "");
            });
        });
    }

    /** Until a job has ended, its end time is its deadline; while it waits for a set time, both are forecasts. */
    private void times(Job job) {
        int limit = job.spec().limitMinutes();
        long start = job.reason(site.time()).equals("BeginTime") ? job.eligible() : job.started();
        long deadline = start == 0 ? 0 : start + (limit == 0 ? YEAR_SECONDS : limit * 60L);
        dialect.number(out, "submit_time", job.submitted());
        dialect.number(out, "eligible_time", job.held() ? 0 : job.eligible());
        dialect.number(out, "start_time", start == 0 ? job.ended() : start);
        dialect.number(out, "end_time", job.state().finished() ? job.ended() : deadline);
        dialect.number(out, "suspend_time", 0);
        dialect.number(out, "pre_sus_time", 0);
        dialect.limit(out, "time_limit", limit, "null");
    }

    private void resources(Job job) {
        JobSpec spec = job.spec();
        Pool pool = spec.queue().pool();
        String tres = Notation.tres(pool, spec.cpus(), spec.size().nodes())
                + (spec.gpus() > 0 && !Faculty.at(site.plan()).isEmpty() ? ",gres/gpu=" + spec.gpus() : "");
        String gres = (dialect.old() ? "gres:gpu:" : "gres/gpu:") + spec.size().gpus();
        boolean onCards = job.state() == JobState.RUNNING && spec.gpus() > 0;
        dialect.number(out, "cpus", spec.cpus());
        dialect.number(out, "node_count", spec.size().nodes());
        dialect.number(out, "tasks", spec.cpus());
        dialect.number(out, "memory_per_cpu", pool.memoryMiB(1));
        dialect.unset(out, "memory_per_node");
        out.put(
                        "nodes",
                        Notation.hosts(
                                pool,
                                job.slots().stream()
                                        .map(slot -> slot.node().index())
                                        .toList()))
                .put(
                        "batch_host",
                        job.slots().isEmpty() ? "" : job.slots().get(0).node().name())
                .put("tres_req_str", tres)
                .put("tres_alloc_str", job.slots().isEmpty() ? "" : tres)
                .put("tres_per_node", spec.gpus() > 0 ? gres : "")
                .put("tres_per_job", "")
                .put("tres_per_task", "")
                .put("tres_per_socket", "")
                .strings(
                        "gres_detail",
                        job.slots().stream()
                                .filter(slot -> onCards)
                                .map(slot -> Notation.cards(site.plan().gpu(), slot.cards()))
                                .toList());
    }

    private void array(@Nullable ArrayPart array) {
        dialect.number(out, "array_job_id", array == null ? 0 : array.arrayId());
        dialect.number(out, "array_max_tasks", array == null ? 0 : array.maxRunning());
        if (array == null || array.waiting()) {
            dialect.unset(out, "array_task_id");
        } else {
            dialect.number(out, "array_task_id", array.indexes().get(0));
        }
        String cap = array == null || array.maxRunning() == 0 ? "" : "%" + array.maxRunning();
        out.put(
                "array_task_string",
                array != null && array.waiting() ? Notation.ranges(array.indexes(), Integer::toString) + cap : "");
    }

    private void files(Job job) {
        JobSpec spec = job.spec();
        boolean leftEmpty = dialect.old() && spec.output().isEmpty() && job.array() == null;
        out.put("command", spec.script())
                .put("current_working_directory", spec.workDir())
                .put("standard_input", "/dev/null")
                .put("standard_output", leftEmpty ? "" : spec.outputPattern())
                .put("standard_error", "");
        if (dialect.version() >= 43) {
            out.put("stdout_expanded", job.outputPath()).put("stderr_expanded", "");
        }
    }
}
