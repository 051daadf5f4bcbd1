package dev.pcmconsole.services.demo.world;

/** What a job's owner asked for. A limit of 0 minutes is no limit. */
public record JobSpec(
        String name,
        String program,
        String tenant,
        String user,
        QueuePlan queue,
        Workload.Size size,
        int limitMinutes,
        String workDir) {
    public int cpus() {
        return size.nodes() * size.cpus();
    }

    public int gpus() {
        return size.nodes() * size.gpus();
    }

    public String script() {
        return workDir + "/run-" + program + ".sh";
    }
}
