package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Infers a pod's task from its name, for tasks whose source lists no pods. Kubernetes names a pod after its workload,
 * with an ending of a known form.
 */
final class TasksByPodName {

    /** A rank, a role and a rank, or the random letters of a Job or a Deployment, which have no vowels. */
    private static final Pattern ENDING = Pattern.compile(
            "|-launcher|(-(master|worker|chief|ps|launcher))?-\\d{1,4}|(-[^\\WaeiouyA-Z_]{1,10})?-[^\\WaeiouyA-Z_013]{5}");

    private static final int MOST_WORDS_IN_ENDING = 2;

    private record Name(String participant, String name) {}

    private final Map<Name, List<Task>> tasks = new HashMap<>();

    void add(ParticipantRef place, Task task) {
        if (task.pods().isEmpty() && (task.kind() == TaskKind.AI || task.kind() == TaskKind.CLOUD)) {
            tasks.computeIfAbsent(new Name(place.key(), task.name()), unseen -> new ArrayList<>(1))
                    .add(task);
        }
    }

    /** The task with the longest name that fits. Where two have that name, there is none. */
    @Nullable
    Task taskOf(String participant, String namespacedPod) {
        int slash = namespacedPod.indexOf('/');
        String namespace = slash < 0 ? null : namespacedPod.substring(0, slash);
        String pod = namespacedPod.substring(slash + 1);
        int end = pod.length();
        for (int words = 0; words <= MOST_WORDS_IN_ENDING && end > 0; words++) {
            List<Task> named = tasks.get(new Name(participant, pod.substring(0, end)));
            if (named != null && ENDING.matcher(pod.substring(end)).matches()) {
                List<Task> fitting =
                        named.stream().filter(task -> mayBeIn(task, namespace)).toList();
                return fitting.size() == 1 ? fitting.get(0) : null;
            }
            end = pod.lastIndexOf('-', end - 1);
        }
        return null;
    }

    private static boolean mayBeIn(Task task, @Nullable String namespace) {
        String own = task.spec().namespace();
        return own == null || namespace == null || own.equals(namespace);
    }
}
