package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.PlannedRun;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.demo.world.Times;
import dev.pcmconsole.services.pcmwire.AiInfo;
import dev.pcmconsole.services.pcmwire.CloudInfo;
import dev.pcmconsole.services.pcmwire.HpcInfo;

/** Describes a site's unfinished jobs as the coordinator's sub-tasks. */
record TaskMessages(SiteView site) {
    static final String SAVED = "Saved";
    static final String WAIT_DELETE = "WaitDelete";

    HpcInfo hpc(Job job) {
        JobSpec spec = job.spec();
        boolean running = job.state() == JobState.RUNNING;
        String output = job.outputPath();
        return HpcInfo.newBuilder()
                .setParticipantId(site.plan().id())
                .setTaskId(taskId(job))
                .setJobId(Long.toString(job.id()))
                .setName(spec.name())
                .setStatus(status(job))
                .setStartTime(Times.zoneless(job.started()))
                .setRunningTime(job.elapsed(site.time()))
                .setResult(job.reason(site.time()))
                .setWorkDir(spec.workDir())
                .setWallTime(spec.limitMinutes() == 0 ? "" : Times.wall(spec.limitMinutes()))
                .setCmdScript(spec.script())
                .setDerivedEs("0:0")
                .setCluster(site.plan().slug())
                .setBlockId(running ? job.slots().get(0).node().name() : "")
                .setAllocNodes(job.slots().size())
                .setAllocCpu(running ? spec.cpus() : 0)
                .setVersion("1")
                .setAccount(spec.tenant())
                .setAssocId(1 + Math.floorMod(spec.user().hashCode(), 97))
                .setAppType("BASIC")
                .setAppName(spec.program())
                .setQueue(spec.queue().name())
                .setSubmitType("cmd")
                .setNNode(Integer.toString(spec.size().nodes()))
                .setStdOutFile(output)
                .setStdErrFile(output)
                .setStdInput("/dev/null")
                .setEnvironment("{\"OMP_NUM_THREADS\":\"" + spec.size().cpus() + "\"}")
                .build();
    }

    AiInfo ai(Job job) {
        JobSpec spec = job.spec();
        return AiInfo.newBuilder()
                .setParticipantId(site.plan().id())
                .setTaskId(taskId(job))
                .setProjectId(spec.tenant())
                .setName(spec.name())
                .setStatus(status(job))
                .setCreateTime(Times.rfc3339(job.submitted()))
                .setStartTime(Times.rfc3339(job.started()))
                .setRunningTime(job.elapsed(site.time()))
                .setResult(job.state() == JobState.PENDING ? "Waiting for quota" : "")
                .setJobId(Long.toString(job.id()))
                .setImageUrl(image(spec))
                .setCommand("python train.py --config " + spec.name() + ".yaml")
                .setFlavorId(site.plan().gpu().shortName() + ".x" + spec.gpus())
                .setSubscriptionId("sub-" + spec.tenant())
                .setItemVersionId("v" + (1 + job.id() % 4))
                .build();
    }

    CloudInfo cloud(Job job) {
        return CloudInfo.newBuilder()
                .setParticipant(site.plan().id())
                .setId(taskId(job) + 5_000_000_000L)
                .setTaskId(taskId(job))
                .setApiVersion("batch/v1")
                .setKind("Job")
                .setNamespace(job.spec().tenant())
                .setName(job.spec().name())
                .setStartTime(Times.rfc3339(job.started()))
                .setRunningTime(job.elapsed(site.time()))
                .setResult(job.state() == JobState.RUNNING ? "1 pod active" : "")
                .setStatus(status(job))
                .setYamlString(yaml(job.spec()))
                .build();
    }

    long taskId(Job job) {
        return Ids.task(site.plan().index(), job.id());
    }

    /**
     * A cloud task has the status Saved until the site's agent fetches it. If a client fetched it instead, it never
     * starts.
     */
    String status(Job job) {
        if (job.plannedRun().role() == PlannedRun.Role.AWAITS_DELETION) {
            return WAIT_DELETE;
        }
        if (job.state() == JobState.RUNNING) {
            return "Running";
        }
        if (site.plan().kind() != SiteKind.CLOUD) {
            return "Pending";
        }
        return job.held() ? "Issued" : SAVED;
    }

    static String yaml(JobSpec spec) {
        return """
                apiVersion: batch/v1
                kind: Job
                metadata:
                  name: %s
                  namespace: %s
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - name: main
                          image: %s
                          resources:
                            limits: {cpu: %s, nvidia.com/gpu: %s}
                """.formatted(spec.name(), spec.tenant(), image(spec), spec.cpus(), spec.gpus());
    }

    private static String image(JobSpec spec) {
        return "registry.example.org/" + spec.tenant() + "/" + spec.program() + ":stable";
    }
}
