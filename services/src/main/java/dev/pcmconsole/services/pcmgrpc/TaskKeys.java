package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.task.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the sub-tasks that share a task id and a name. Each keeps its key from round to round, when it gets its job
 * id and when its siblings leave the list.
 */
final class TaskKeys {
    private static final char NUMBER = '#';

    record Claim(String identity, @Nullable String jobId) {}

    private TaskKeys() {}

    /** One key for each claim, in their order. */
    static List<String> assign(List<Claim> claims, List<Task> earlier) {
        Map<Claim, Deque<String>> known = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (Task task : earlier) {
            String identity = task.key().substring(0, task.key().lastIndexOf(NUMBER));
            known.computeIfAbsent(new Claim(identity, task.jobId()), absent -> new ArrayDeque<>(1))
                    .add(task.key());
            taken.add(task.key());
        }
        String[] keys = new String[claims.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = claims.get(i).jobId() == null ? null : take(known, claims.get(i));
        }
        Map<String, Integer> lastNumber = new HashMap<>();
        for (int i = 0; i < keys.length; i++) {
            String identity = claims.get(i).identity();
            if (keys[i] == null) {
                keys[i] = take(known, new Claim(identity, null));
            }
            while (keys[i] == null) {
                String fresh = identity + NUMBER + lastNumber.merge(identity, 1, Integer::sum);
                keys[i] = taken.add(fresh) ? fresh : null;
            }
        }
        return List.of(keys);
    }

    private static @Nullable String take(Map<Claim, Deque<String>> known, Claim claim) {
        Deque<String> keys = known.get(claim);
        return keys == null ? null : keys.poll();
    }
}
