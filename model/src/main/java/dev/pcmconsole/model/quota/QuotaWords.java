package dev.pcmconsole.model.quota;

import dev.pcmconsole.model.Message;
import java.time.Duration;

/** Phrases about a limit, for sentences such as "science holds 6 of its 6 cores". */
public final class QuotaWords {
    private static final double MEBIBYTE = 1 << 20;
    private static final double GIBIBYTE = 1 << 30;

    private QuotaWords() {}

    /** What the limit is set on, such as "science" or "QOS short". */
    public static Message holder(QuotaLimit limit) {
        return switch (limit.scope()) {
            case ACCOUNT -> Message.verbatim(limit.name());
            case NAMESPACE -> Message.verbatim(limit.tenant() + "/" + limit.name());
            case QOS -> Message.of("quota.owner.qos", limit.name());
            case QUEUE -> Message.of("quota.owner.queue", limit.name());
        };
    }

    /** Whose limit it is, such as "science" or "carol in QOS short". */
    public static Message owner(QuotaLimit limit) {
        String member = limit.user() != null ? limit.user() : limit.per() == Per.TENANT ? limit.tenant() : null;
        return member == null ? holder(limit) : Message.of("quota.owner.member", member, holder(limit));
    }

    /** Such as "6 cores". */
    public static Message amount(QuotaLimit limit, double value) {
        return switch (limit.resource()) {
            case QuotaLimit.CPU -> Message.of("common.cores", value);
            case QuotaLimit.GPU -> Message.of("common.gpus", value);
            case QuotaLimit.NODES -> Message.of("common.nodes", value);
            case QuotaLimit.JOBS, QuotaLimit.SUBMITTED -> Message.of("quota.amount.jobs", value);
            case QuotaLimit.MEMORY -> Message.of("quota.amount.memory", figure(limit, value));
            case QuotaLimit.WALL -> figure(limit, value);
            default -> Message.of("quota.amount.other", figure(limit, value), limit.resource());
        };
    }

    /** The number with its unit, and without the resource. */
    static Message figure(QuotaLimit limit, double value) {
        return switch (limit.unit()) {
            case BYTES ->
                value < 10 * GIBIBYTE && value % GIBIBYTE != 0
                        ? Message.of("quota.figure.mebibytes", value / MEBIBYTE)
                        : Message.of("quota.figure.gibibytes", value / GIBIBYTE);
            case SECONDS -> Message.of("quota.figure", Duration.ofSeconds((long) value));
            default -> Message.of("quota.figure", value);
        };
    }

    /** Such as "QOS short allows 30 min per job". */
    static Message bound(QuotaLimit limit) {
        String key = switch (limit.per()) {
            case ALL -> "quota.bound.all";
            case TENANT, USER ->
                !limit.boundsEach()
                        ? "quota.bound.all"
                        : limit.per() == Per.USER ? "quota.bound.user" : "quota.bound.tenant";
            case JOB -> "quota.bound.job";
            case NODE -> "quota.bound.node";
        };
        return Message.of(key, owner(limit), amount(limit, limit.limit()));
    }

    /** Such as "science holds 6 of its 6 cores". */
    public static Message use(QuotaLimit limit, double used) {
        Message figure = limit.usedAtLeast() ? Message.of("quota.atLeast", figure(limit, used)) : figure(limit, used);
        Message whole = amount(limit, limit.limit());
        if (limit.resource().equals(QuotaLimit.JOBS)) {
            return Message.of("quota.use.jobs", owner(limit), figure, whole);
        }
        return limit.budget()
                ? Message.of("quota.use.budget", owner(limit), figure, whole)
                : Message.of("quota.use.held", owner(limit), figure, whole);
    }
}
