package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.notation.Tres;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What limits and reservations need to know of one round's jobs, beyond their rows. */
public final class JobRequests {
    private final IdentityHashMap<Task, Map<String, Double>> resources = new IdentityHashMap<>();
    private final Map<String, Map<String, Double>> parsed = new HashMap<>();
    private final IdentityHashMap<Task, List<String>> requiredHosts = new IdentityHashMap<>();
    private final Set<String> clusters = new HashSet<>();

    void note(Task task, Fields job, Interner interner) throws MalformedRecord {
        Optional.ofNullable(job.text("cluster")).ifPresent(clusters::add);
        if (task.state().finished()) {
            return;
        }
        String given = task.holdsResources() ? job.text("tres_alloc_str") : null;
        String tres = given == null ? job.text("tres_req_str") : given;
        if (tres != null) {
            resources.put(task, parsed.computeIfAbsent(tres, Tres::amounts));
        }
        String required = job.text("required_nodes");
        if (required != null && task.state() == TaskState.PENDING) {
            requiredHosts.put(task, interner.hosts(required));
        }
    }

    /** What accounting counts of the job, by Slurm's words; memory is in MiB. Empty if Slurm did not tell. */
    public Map<String, Double> resources(Task job) {
        return resources.getOrDefault(job, Map.of());
    }

    public List<String> requiredHosts(Task job) {
        return requiredHosts.getOrDefault(job, List.of());
    }

    /** The cluster that all the jobs name. */
    public Optional<String> cluster() {
        return clusters.stream().findFirst().filter(any -> clusters.size() == 1);
    }
}
