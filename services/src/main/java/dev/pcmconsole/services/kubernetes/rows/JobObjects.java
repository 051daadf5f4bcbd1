package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.Owner;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.PodStatus;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a workload's row is made of. While this stays equal, so does the row.
 *
 * @param heads the highest workloads that can be read, which give its state
 * @param deployments those of a KServe service; null where they cannot be read
 * @param total the limits of all the pods that it wants
 * @param gateway the live Istio gateway, if one routes to the job
 * @param carried its top could not be listed in this round, so it is from an earlier one
 */
record JobObjects(
        Owner top,
        List<Workload> heads,
        @Nullable List<Workload> deployments,
        List<PodRecord> pods,
        Amounts total,
        Holding holding,
        Queueing queueing,
        @Nullable Blocker fitsNoNode,
        List<ServiceRecord> services,
        @Nullable ServiceRecord gateway,
        List<Share> traffic,
        List<Warning> warnings,
        boolean carried) {

    @Nullable
    Workload head() {
        return heads.isEmpty() ? null : heads.get(0);
    }

    /** When its first readable workload was made, or else its first pod. */
    @Nullable
    Instant created() {
        return (heads.isEmpty()
                        ? pods.stream().map(PodRecord::created)
                        : heads.stream().map(Workload::created))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    /** Why a pod that should run does not, in the words of the scheduler or of its node. */
    Optional<String> podTrouble(Predicate<PodRecord> among) {
        return pods.stream()
                .filter(among)
                .filter(pod -> !pod.ready()
                        && !pod.deleting()
                        && !pod.phase().equals("Succeeded")
                        && !pod.status().text().equals("Running"))
                .min(Comparator.comparing(PodRecord::hasEnded).thenComparing(pod -> pod.trouble() == null))
                .map(pod -> requireNonNullElse(pod.trouble(), pod.status().text()));
    }

    /** Why its pods could not be made, which a Job tells only in an event. */
    Optional<String> failedCreate() {
        return warnings.stream()
                .filter(warning -> warning.reason().equals("FailedCreate"))
                .map(Warning::message)
                .findFirst();
    }

    List<Instance> instances() {
        List<Instance> instances = new ArrayList<>(pods.size());
        for (int i = 0; i < pods.size(); i++) {
            PodRecord pod = pods.get(i);
            PodStatus status = pod.status();
            instances.add(new Instance(
                    pod.name(),
                    status.text(),
                    pod.ready(),
                    status.readyContainers(),
                    pod.containers(),
                    status.restarts(),
                    pod.node(),
                    pod.nodeIp(),
                    pod.ip(),
                    pod.created(),
                    holding.byPod().get(i),
                    pod.limits().gpuMemoryGiB(),
                    pod.limits().gpuCorePercent(),
                    List.of(),
                    null));
        }
        instances.sort(Comparator.comparing(Instance::name, Names::compare));
        return instances;
    }
}
