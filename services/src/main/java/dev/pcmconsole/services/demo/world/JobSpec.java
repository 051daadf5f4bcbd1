package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.Workload;

/** What a job's owner asked for. A limit of 0 minutes is no limit, and an empty output pattern is the default. */
public record JobSpec(
        String name,
        String program,
        String tenant,
        String user,
        QueuePlan queue,
        Workload.Size size,
        int limitMinutes,
        String workDir,
        String output) {
    public int cpus() {
        return size.nodes() * size.cpus();
    }

    public int gpus() {
        return size.nodes() * size.gpus();
    }

    /** The path of the output file, with its % patterns still in it. */
    public String outputPattern() {
        String file = output.isEmpty() ? "slurm-%j.out" : output;
        return file.startsWith("/") ? file : workDir + "/" + file;
    }

    public String script() {
        return workDir + "/run-" + program + ".sh";
    }
}
