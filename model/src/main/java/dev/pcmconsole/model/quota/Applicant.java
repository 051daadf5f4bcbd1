package dev.pcmconsole.model.quota;

import dev.pcmconsole.model.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whose work it is and where it goes, as limits see it. Null is unknown, and matches no limit that names one. */
public record Applicant(
        @Nullable String tenant,
        @Nullable String user,
        @Nullable String qos,
        @Nullable String queue) {
    public static final Applicant UNKNOWN = new Applicant(null, null, null, null);

    /** One for each queue that the task waits or runs in. */
    public static List<Applicant> of(Task task) {
        Applicant owner = new Applicant(task.tenant(), task.user(), task.qos(), null);
        return task.queue() == null
                ? List.of(owner)
                : task.queues().stream().map(owner::in).toList();
    }

    public Applicant in(String otherQueue) {
        return new Applicant(tenant, user, qos, otherQueue);
    }
}
