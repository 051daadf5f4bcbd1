package dev.pcmconsole.model.quota;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Task;
import java.util.function.ToDoubleFunction;

/** How much of one limit a job would take. */
public record Need(QuotaLimit limit, double amount) {
    /** {@code amounts} gives the whole job's by a limit's resource, and 0 where it is unknown. */
    public static Need of(QuotaLimit limit, ToDoubleFunction<String> amounts) {
        double all = amounts.applyAsDouble(limit.resource());
        return new Need(
                limit, limit.per() == Per.NODE ? all / Math.max(1, amounts.applyAsDouble(QuotaLimit.NODES)) : all);
    }

    /** What one task holds or asks for, or 0 if that is unknown. A waiting array asks this much for each of its tasks. */
    public static double amount(Task task, String resource) {
        Long amount = switch (resource) {
            case QuotaLimit.CPU -> task.cpus();
            case QuotaLimit.MEMORY -> task.memoryBytes();
            case QuotaLimit.GPU -> task.holdsResources() ? task.gpusInUse() : task.gpus();
            case QuotaLimit.NODES -> task.nodes();
            case QuotaLimit.WALL -> Limit.finite(task.wallSeconds());
            case QuotaLimit.JOBS -> Long.valueOf(1);
            default -> null;
        };
        return amount == null ? 0 : amount;
    }

    /** Whether it is more than the whole limit. */
    public boolean tooLarge() {
        return amount > limit.limit();
    }

    public boolean exceedsWhatIsLeft() {
        return amount > 0 && requireNonNullElse(limit.used(), 0.0) + amount > limit.limit();
    }

    /** Such as "science holds 6 of its 6 cores". */
    public Message state() {
        Double used = limit.used();
        return used == null || tooLarge() ? QuotaWords.bound(limit) : QuotaWords.use(limit, used);
    }

    /** Such as "science holds 6 of its 6 cores, and this job needs 2". */
    public Message words() {
        return amount == 0 || limit.resource().equals(QuotaLimit.JOBS)
                ? state()
                : Message.of("quota.needs", state(), QuotaWords.figure(limit, amount));
    }
}
