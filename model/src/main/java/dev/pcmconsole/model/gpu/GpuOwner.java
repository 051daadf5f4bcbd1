package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/**
 * Who holds a card.
 *
 * @param id {@code namespace/pod}, or a job id
 * @param name the name of its task or serving job if that is known, else the id
 * @param task the task's key, once the merge has found it
 * @param serving the serving job's key, likewise
 * @param inferred no source ties the pod to that task: only their names do
 */
public record GpuOwner(
        String id,
        boolean isJob,
        String name,
        @Nullable String tenant,
        @Nullable String task,
        @Nullable String serving,
        boolean inferred) {
    /** Somebody whom no source names, such as the pods that share an Ascend chip. */
    public static final GpuOwner UNNAMED = new GpuOwner("?", false, "?", null, null);

    /** No pod's name and no job's id holds a colon. */
    private static final String USER = "user:";

    public GpuOwner(String id, boolean isJob, String name, @Nullable String tenant, @Nullable String task) {
        this(id, isJob, name, tenant, task, null, false);
    }

    public static GpuOwner pod(@Nullable String namespace, String pod) {
        String id = namespace == null ? pod : namespace + "/" + pod;
        return new GpuOwner(id, false, id, namespace, null);
    }

    public static GpuOwner job(String jobId) {
        return new GpuOwner(jobId, true, jobId, null, null);
    }

    /** Somebody whose processes are on a card that no scheduler gave out. */
    static GpuOwner ofUser(String name) {
        return new GpuOwner(USER + name, false, name, null, null);
    }

    /** The user, if the holder is one and not a job or a pod. */
    public @Nullable String user() {
        return id.startsWith(USER) ? name : null;
    }

    /** For a text that has no room to say that a name is inferred. */
    public String certainName() {
        return inferred ? id : name;
    }
}
