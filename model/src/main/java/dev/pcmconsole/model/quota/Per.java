package dev.pcmconsole.model.quota;

/** Whose work is added up against a limit: all of it together, or that of each tenant, user, job or node of a job. */
public enum Per {
    ALL,
    TENANT,
    USER,
    JOB,
    NODE;

    /** Such a limit bounds a request, and so has no use. */
    public boolean boundsOneJob() {
        return this == JOB || this == NODE;
    }
}
