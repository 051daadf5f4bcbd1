package dev.pcmconsole.model.quota;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One limit that is set, with its use.
 *
 * @param key starts with the source's name. A task's {@code blockedBy} names the limit by it
 * @param name of the account, QOS, namespace or queue
 * @param resource one of the constants here, or the server's word
 * @param setting the server's name for the limit, such as {@code GrpTRES}
 * @param tenant the one whose limit it is, if there is one
 * @param user the one whose limit it is, if there is one
 * @param tenants those whose work counts against it, such as the accounts below a parent; empty for all
 * @param queues those whose work counts against it; empty for all. For a QOS, the queues that impose it on every job
 * @param used null if it is unknown, or if the limit bounds each job or user by itself
 * @param usedAtLeast some work may be hidden from the console, so {@code used} is a lower bound
 * @param budget it is spent over time, so its use is not what runs now
 * @param unenforced the scheduler is known to ignore it
 * @param selective only a part of that work counts, such as the pods of one priority class, and the console cannot tell which
 * @param overridesQueue for a QOS: it goes before the QOS that a queue imposes
 * @param waitingTasks those that it blocks, set by the merge
 */
@Buildable
public record QuotaLimit(
        String key,
        ParticipantRef participant,
        QuotaScope scope,
        String name,
        String resource,
        Unit unit,
        Per per,
        @Nullable String setting,
        @Nullable String tenant,
        @Nullable String user,
        List<String> tenants,
        List<String> queues,
        double limit,
        @Nullable Double used,
        boolean usedAtLeast,
        boolean budget,
        boolean unenforced,
        boolean selective,
        boolean overridesQueue,
        long waitingTasks,
        List<Origin> origins)
        implements Row {
    public static final String CPU = "cpu";
    /** In bytes. */
    public static final String MEMORY = "memory";

    public static final String GPU = "gpu";
    public static final String NODES = "nodes";
    /** Those that run. */
    public static final String JOBS = "jobs";
    /** Jobs that run or wait. */
    public static final String SUBMITTED = "submitted";
    /** Running time, in seconds. */
    public static final String WALL = "wall";

    /** Ends the name of a resource that is multiplied by time, as in {@code cpu-minutes}. */
    public static final String MINUTES = "-minutes";

    /** A limit on all the work together. Its unit follows from the resource, and is a count for a server's own word. */
    public static QuotaLimitBuilder of(
            String key, ParticipantRef participant, QuotaScope scope, String name, String resource) {
        return QuotaLimitBuilder.builder()
                .key(key)
                .participant(participant)
                .scope(scope)
                .name(name)
                .resource(resource)
                .unit(resource.equals(MEMORY) ? Unit.BYTES : resource.equals(WALL) ? Unit.SECONDS : Unit.COUNT)
                .per(Per.ALL);
    }

    /** A limit of 0 is full. */
    public @Nullable Double usedPercent() {
        return used == null ? null : Double.valueOf(limit == 0 ? 100 : 100 * used / limit);
    }

    public boolean full() {
        return used != null && used >= limit;
    }

    /** Whether it bounds each job, user or tenant by itself, and so has no use of its own. */
    public boolean boundsEach() {
        return per.boundsOneJob() || (per == Per.USER && user == null) || (per == Per.TENANT && tenant == null);
    }

    /** Whether the task's use is added up against this limit, while it runs. */
    public boolean counts(Task task) {
        return task.isOn(participant.key()) && Applicant.of(task).stream().anyMatch(this::counts);
    }

    boolean counts(Applicant who) {
        boolean inQueue = who.queue() != null && queues.contains(who.queue());
        return (user == null || user.equals(who.user()))
                && (scope == QuotaScope.QOS ? inQueue || name.equals(who.qos()) : inQueue || queues.isEmpty())
                && (tenants.isEmpty() || (who.tenant() != null && tenants.contains(who.tenant())));
    }
}
