package dev.pcmconsole.services.demo.world;

/** Where a job is in its life. The names are Slurm's. */
public enum JobState {
    PENDING,
    RUNNING,
    COMPLETED,
    FAILED,
    TIMEOUT,
    CANCELLED;

    public boolean finished() {
        return this != PENDING && this != RUNNING;
    }
}
