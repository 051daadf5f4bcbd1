package dev.pcmconsole.model.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says in a sentence why a task on Kubernetes waits, from the words of its queue, its scheduler or its node. */
final class PodWaits {
    private record Known(Pattern words, String key) {}

    /** The first that matches decides. The scheduler's wording changes between releases, so little of it is relied on. */
    private static final List<Known> KNOWN = List.of(
            known("nodes are available.*(Insufficient|cannot allocate all claims|Too many pods)", "advice.pods.noRoom"),
            known("nodes are available|no nodes available", "advice.pods.noNodeSuits"),
            known("gang unschedulable", "advice.pods.gang"),
            known("SchedulingGated|scheduling gates", "advice.pods.gated"),
            known("Preempted", "advice.pods.preempted"),
            known("ImagePull|ImageName|ErrImage", "advice.pods.image"),
            known("CrashLoopBackOff|ContainerConfigError|ContainerError|^Init:(Error|OOM)", "advice.pods.broken"),
            known("^(ContainerCreating|PodInitializing|Init:)", "advice.pods.starting"),
            known("^Error creating|is forbidden", "advice.pods.refused"));

    private PodWaits() {}

    static Optional<Message> sentence(Task task, PodReport pods) {
        Blocker blocker = task.blockedBy();
        String reason = requireNonNullElse(task.reason(), "");
        if (blocker != null) {
            return Optional.of(blocker.words());
        }
        if (task.betweenRuns()) {
            return Optional.of(Message.of("advice.pods.betweenRuns"));
        }
        // A pod that names a scheduler which is not running gets no condition at all.
        if (reason.equals("Pending")) {
            boolean placed = pods.instances().stream().allMatch(pod -> pod.node() != null);
            return Optional.of(Message.of(placed ? "advice.pods.starting" : "advice.pods.unseen"));
        }
        return KNOWN.stream()
                .filter(known -> known.words.matcher(reason).find())
                .findFirst()
                .map(known -> Message.of(known.key));
    }

    private static Known known(String words, String key) {
        return new Known(Pattern.compile(words), key);
    }
}
