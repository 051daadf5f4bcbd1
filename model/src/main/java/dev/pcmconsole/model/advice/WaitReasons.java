package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The scheduler's words for why a job waits, each with a plain sentence. */
final class WaitReasons {
    private static final Map<String, Message> EXACT = Map.ofEntries(
            Map.entry("Resources", Message.of("advice.wait.resources")),
            Map.entry("Priority", Message.of("advice.wait.priority")),
            Map.entry("JobHeldUser", Message.of("advice.wait.heldByUser")),
            Map.entry("JobHeldAdmin", Message.of("advice.wait.heldByAdmin")),
            Map.entry("Dependency", Message.of("advice.wait.dependency")),
            Map.entry("DependencyNeverSatisfied", Message.of("advice.wait.deadDependency")),
            Map.entry("BeginTime", Message.of("advice.wait.beginTime")),
            Map.entry("JobArrayTaskLimit", Message.of("advice.wait.arrayLimit")),
            Map.entry("PartitionTimeLimit", Message.of("advice.wait.queueLimit")),
            Map.entry("PartitionNodeLimit", Message.of("advice.wait.queueLimit")),
            Map.entry("PartitionConfig", Message.of("advice.wait.queueLimit")),
            Map.entry("PartitionDown", Message.of("advice.wait.queueClosed")),
            Map.entry("PartitionInactive", Message.of("advice.wait.queueClosed")),
            Map.entry("NodeDown", Message.of("advice.wait.nodesAway")),
            Map.entry("Reservation", Message.of("advice.wait.reservation")),
            Map.entry("Licenses", Message.of("advice.wait.licences")),
            Map.entry("BadConstraints", Message.of("advice.wait.constraints")),
            Map.entry("InvalidAccount", Message.of("advice.wait.account")),
            Map.entry("AccountNotAllowed", Message.of("advice.wait.account")),
            Map.entry("InvalidQOS", Message.of("advice.wait.account")),
            Map.entry("QOSNotAllowed", Message.of("advice.wait.account")),
            Map.entry("Cleaning", Message.of("advice.wait.cleaning")));
    /** Slurm has about 150 of these, named by what they limit. */
    private static final Pattern QUOTA = Pattern.compile("(QOS|Assoc|Max)\\w+");

    private WaitReasons() {}

    static Optional<Message> sentence(String reason) {
        if (EXACT.containsKey(reason)) {
            return Optional.of(EXACT.get(reason));
        }
        if (nodesAway(reason)) {
            return Optional.of(Message.of("advice.wait.nodesAway"));
        }
        if (!QUOTA.matcher(reason).matches()) {
            return Optional.empty();
        }
        Message what = limited(Names.lower(reason));
        if (boundsOneJob(reason)) {
            return Optional.of(Message.of("advice.wait.jobQuota", what));
        }
        return Optional.of(
                reason.contains("PerUser")
                        ? Message.of("advice.wait.userQuota", what)
                        : Message.of("advice.wait.sharedQuota", what));
    }

    /** Whether the nodes and jobs that the console sees should show the cause. */
    static boolean restsOnFigures(String reason) {
        return nodesAway(reason) || reason.equals("Resources") || reason.equals("Priority");
    }

    static boolean neverStarts(Task task) {
        return "DependencyNeverSatisfied".equals(task.reason());
    }

    /**
     * Whether what bars the task from its own queue may bar it from this one too, which the console cannot check. So it
     * is with a limit that the figures do not show.
     */
    static boolean mayAlsoBar(Task task, Queue queue) {
        String reason = requireNonNullElse(task.reason(), "");
        boolean siteWide = reason.equals("InvalidAccount")
                || reason.equals("InvalidQOS")
                || boundsOneJob(reason)
                || onUnseenLimit(task, reason);
        return reason.equals("BadConstraints")
                || (siteWide && task.isOn(queue.participant().key()));
    }

    private static boolean onUnseenLimit(Task task, String reason) {
        return QUOTA.matcher(reason).matches()
                && task.blockedBy() != null
                && task.blockedBy().quota() == null;
    }

    private static boolean boundsOneJob(String reason) {
        return QUOTA.matcher(reason).matches()
                && (reason.contains("PerJob") || reason.contains("PerNode") || reason.startsWith("QOSMin"));
    }

    static boolean nodesAway(String reason) {
        return reason.equals("NodeDown")
                || reason.startsWith("ReqNodeNotAvail")
                || reason.replace('_', ' ').startsWith("Nodes required for job");
    }

    private static Message limited(String reason) {
        if (reason.contains("minutes")
                || reason.contains("mins")
                || reason.contains("wall")
                || reason.contains("time")) {
            return Message.of("advice.quota.time");
        }
        if (reason.contains("gres")) {
            return Message.of("advice.quota.gpus");
        }
        if (reason.contains("cpu")) {
            return Message.of("advice.quota.cpus");
        }
        if (reason.contains("mem")) {
            return Message.of("advice.quota.memory");
        }
        if (reason.contains("nodelimit") || reason.contains("nodeper")) {
            return Message.of("advice.quota.nodes");
        }
        return reason.contains("jobs") || reason.contains("joblimit")
                ? Message.of("advice.quota.jobs")
                : Message.of("advice.quota.other");
    }
}
