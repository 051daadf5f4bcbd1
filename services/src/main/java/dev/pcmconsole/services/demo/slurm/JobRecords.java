package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.world.ArrayPart;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The routes to slurmdbd's jobs, and to what it counts. */
record JobRecords(Dialect dialect, Site site) {
    private record Tres(String type, String name, long count) {}

    Reply tres() {
        return Reply.ok(out -> write(out, "TRES", amounts(0, 0, 0, 0)));
    }

    Reply job(String id) {
        return list(job -> SlurmReads.answersTo(job, id), true);
    }

    Reply jobs(Exchange exchange) {
        long from = instant(exchange, "start_time");
        long to = instant(exchange, "end_time");
        List<String> states = exchange.parameters("state");
        Optional<String> node = exchange.parameter("node");
        Predicate<Job> ran =
                job -> job.started() > 0 && job.started() <= to && (job.ended() == 0 || job.ended() >= from);
        Predicate<Job> ended = job -> states.contains(job.state().name()) && job.ended() >= from && job.ended() <= to;
        return list(
                (states.contains("RUNNING") ? ran : ended)
                        .and(job -> node.isEmpty()
                                || job.slots().stream()
                                        .anyMatch(slot -> slot.node().name().equals(node.get()))),
                exchange.parameter("skip_steps").isEmpty());
    }

    private static long instant(Exchange exchange, String name) {
        return exchange.parameter(name)
                .filter(text -> text.matches("uts\\d{1,12}"))
                .map(text -> Long.parseLong(text.substring(3)))
                .orElse(0L);
    }

    private Reply list(Predicate<Job> wanted, boolean withSteps) {
        SiteView view = site.view();
        List<Job> jobs = Stream.concat(view.jobs().stream(), site.earlierJobs().stream())
                .filter(wanted)
                .toList();
        return Reply.ok(out -> out.objects("jobs", jobs, job -> write(out, job, view.time(), withSteps)));
    }

    private void write(JsonOut out, Job job, long now, boolean withSteps) {
        JobSpec spec = job.spec();
        Pool pool = spec.queue().pool();
        ArrayPart array = job.array();
        String hosts = Notation.hosts(
                pool, job.slots().stream().map(slot -> slot.node().index()).toList());
        out.put("job_id", job.id())
                .put("name", spec.name())
                .put("user", spec.user())
                .put("account", spec.tenant())
                .put("partition", spec.queue().name())
                .put("qos", "normal")
                .put("nodes", hosts.isEmpty() ? "None assigned" : hosts)
                .put("working_directory", spec.workDir())
                .put("stdout_expanded", job.outputPath())
                .object(
                        "state",
                        () -> out.strings("current", List.of(job.state().name())));
        if (array != null && !array.waiting()) {
            out.object(
                    "array",
                    () -> dialect.number(
                            out.put("job_id", array.arrayId()),
                            "task_id",
                            array.indexes().get(0)));
        }
        exit(out, job);
        out.object("time", () -> {
            out.put("submission", job.submitted())
                    .put("start", job.started())
                    .put("end", job.ended())
                    .put("elapsed", job.elapsed(now));
            dialect.limit(out, "limit", spec.limitMinutes(), "null");
        });
        List<Tres> given =
                amounts(spec.cpus(), pool.memoryMiB(spec.cpus()), spec.size().nodes(), spec.gpus());
        out.object("tres", () -> write(out, job.started() == 0 ? "requested" : "allocated", given));
        boolean measured = withSteps && job.started() > 0 && job.state().finished();
        out.objects("steps", measured ? List.of(job) : List.<Job>of(), ended -> batchStep(out, ended));
    }

    /** Each program has its own habit of asking for too much. */
    private void batchStep(JsonOut out, Job job) {
        JobSpec spec = job.spec();
        long elapsed = job.elapsed(job.ended());
        double busy =
                (0.6 + 0.35 * Noise.signed(31, spec.program().hashCode())) * (0.9 + 0.1 * Noise.signed(32, job.id()));
        double filled =
                (0.5 + 0.4 * Noise.signed(33, spec.program().hashCode())) * (0.8 + 0.2 * Noise.signed(34, job.id()));
        long peak = (long) (filled * (spec.queue().pool().memoryMiB(spec.cpus()) << 20));
        out.object("step", () -> out.put("id", job.id() + ".batch").put("name", "batch"))
                .strings(
                        "state",
                        List.of(
                                job.state() == JobState.TIMEOUT
                                        ? "CANCELLED"
                                        : job.state().name()))
                .object(
                        "time",
                        () -> out.put("elapsed", elapsed)
                                .object(
                                        "total",
                                        () -> out.put("seconds", (long) (busy * elapsed * spec.cpus()))
                                                .put("microseconds", 0)))
                .object(
                        "tres",
                        () -> out.object("requested", () -> write(out, "total", List.of(new Tres("mem", "", peak)))));
        exit(out, job);
    }

    private void exit(JsonOut out, Job job) {
        out.object(
                "exit_code",
                () -> dialect.number(
                        out.strings("status", List.of(job.exitCode() == 0 ? "SUCCESS" : "ERROR")),
                        "return_code",
                        job.exitCode()));
    }

    private static List<Tres> amounts(long cpus, long mebibytes, long nodes, long gpus) {
        return List.of(
                new Tres("cpu", "", cpus),
                new Tres("mem", "", mebibytes),
                new Tres("node", "", nodes),
                new Tres("gres", "gpu", gpus));
    }

    private static void write(JsonOut out, String name, List<Tres> entries) {
        out.objects(
                name,
                entries,
                tres -> out.put("type", tres.type()).put("name", tres.name()).put("count", tres.count()));
    }
}
