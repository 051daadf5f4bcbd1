package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.net.Variant.SubmitFormat;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobLog;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.demo.world.Times;
import java.util.List;
import java.util.stream.Collectors;

/** Submits, cancels and lists HPC jobs, and gives their logs and queues. */
record HpcRoutes(RestTasks records, Clusters clusters) {
    private record Asset(SiteView site, QueuePlan queue) {}

    List<Route> routes() {
        return List.of(
                Route.post("/hpc/commitHpcTask", call -> nested(submit(call))),
                Route.get("/hpc/job", call -> nested(jobs())),
                Route.get("/hpc/queueAssets", call -> nested(queues())),
                Route.delete("/hpc/cancelJob", this::cancel),
                Route.get("/hpc/jobLogs/:taskId", this::logs));
    }

    private static Payload nested(Payload payload) {
        return out -> (out.variant().has(Quirk.REST_NESTED_HPC_PAYLOADS)
                        ? Payload.object(inner -> payload.write(inner.status(200, "success")))
                        : payload)
                .write(out);
    }

    private Payload submit(Call call) {
        SubmitFormat format = call.variant().submitFormat();
        HpcRequest request = HpcRequest.read(call.body(), format, clusters);
        JobSpec spec = request.spec();
        long taskId = records.newTask(request.name());
        long jobId = records.addJob(taskId, request.description(), 0, request.site(), spec);
        return Payload.object(out -> {
            if (call.variant().has(Quirk.REST_SUBMIT_ID_AS_STRING)) {
                out.text("taskId", Long.toString(taskId));
            } else {
                out.number("taskId", taskId);
            }
            if (format != SubmitFormat.MARCH_2024) {
                out.text("jobId", Long.toString(jobId));
            }
        });
    }

    private Payload jobs() {
        List<RestTask> tasks = records.all().stream()
                .filter(task -> task.kind() == SiteKind.HPC)
                .toList();
        return out -> out.list(
                "data",
                tasks,
                task -> out.text("jobName", task.name())
                        .text("jobDesc", task.description())
                        .text("jobStatus", task.leading().status())
                        .text("jobType", "batch"));
    }

    private Payload cancel(Call call) {
        Site site = clusters.reach(Adapter.HPC, Long.toString(call.integer("clusterId")));
        Job job = site.view().job(call.integer("jobId")).orElseThrow(() -> Refusal.failed("Invalid job id specified"));
        site.end(job.id(), JobState.CANCELLED);
        return Payload.NONE;
    }

    private Payload logs(Call call) {
        RestTask task = records.get(call.integer("taskId"));
        if (task.kind() != SiteKind.HPC) {
            throw Refusal.failed("task " + task.id() + " is not an HPC task");
        }
        Job job = task.leading().job();
        JobLog log = new JobLog(job, 0, task.leading().now());
        return Payload.object(out -> out.text("jobId", Long.toString(job.id()))
                .text("workDir", job.spec().workDir())
                .text("outLogs", log.from(0))
                .text("errLogs", log.errors()));
    }

    private Payload queues() {
        List<Asset> assets = clusters.sitesOf(Adapter.HPC).stream()
                .map(Site::view)
                .flatMap(site -> site.plan().queues().stream().map(queue -> new Asset(site, queue)))
                .toList();
        return Payload.object(out -> out.list("queueAssets", assets, asset -> write(out, asset.site(), asset.queue())));
    }

    private static void write(RestOut out, SiteView site, QueuePlan queue) {
        Pool pool = queue.pool();
        List<NodeState> nodes = site.nodesOf(queue);
        String cpus = Integer.toString(pool.count() * pool.cpus());
        out.text("tenantName", site.plan().owner().name())
                .number("participantId", site.plan().id())
                .text("queueName", queue.name())
                .text(
                        "aclHosts",
                        nodes.stream().map(state -> state.node().name()).collect(Collectors.joining(",")))
                .text("queNodes", Integer.toString(pool.count()))
                .text(
                        "queFreeNodes",
                        Long.toString(nodes.stream().filter(NodeState::idle).count()))
                .text("queNcpus", cpus)
                .text(
                        "queFreeNcpus",
                        Integer.toString(
                                nodes.stream().mapToInt(NodeState::freeCpus).sum()))
                .text("queMinNodect", "1")
                .text("queMaxNodect", Integer.toString(pool.count()))
                .text("queMinNcpus", "1")
                .text("queMaxNcpus", cpus)
                .text("queMaxPPN", Integer.toString(pool.cpus()))
                .text("queMaxNgpus", Integer.toString(pool.count() * pool.gpus()))
                .text("queMaxGpuPN", Integer.toString(pool.gpus()))
                .text("queMaxNdcus", "0")
                .text("queMaxDcuPN", "0")
                .text("queMaxWalltime", queue.maxMinutes() == 0 ? "unlimit" : Times.wall(queue.maxMinutes()))
                .text(
                        "queChargeRate",
                        pool.gpus() == 0
                                ? "0.08"
                                : Double.toString(site.plan().gpu().hourlyRate()));
    }
}
