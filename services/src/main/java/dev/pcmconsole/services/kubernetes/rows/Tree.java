package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.Owner;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A top owner, with all that is under it in one round. */
final class Tree {
    final Owner top;
    /** The top itself; null for a pod, and for an owner that cannot be read. */
    final @Nullable Workload own;
    /** The workloads below the top. */
    final List<Workload> members = new ArrayList<>(0);

    final List<PodRecord> pods = new ArrayList<>(1);
    final List<QueueEntry> entries = new ArrayList<>(0);

    Tree(Owner top, @Nullable Workload own) {
        this.top = top;
        this.own = own;
    }

    /** The highest workloads that can be read, which give the state: the top, or else those just below it. */
    List<Workload> heads() {
        if (own != null) {
            return List.of(own);
        }
        if (members.isEmpty() || top.ref().kind() == ApiKind.POD) {
            return List.of();
        }
        Set<String> inside = Stream.<Owned>concat(members.stream(), pods.stream())
                .map(object -> object.ref().uid())
                .collect(Collectors.toSet());
        return members.stream()
                .filter(member -> member.owner() == null
                        || !inside.contains(member.owner().ref().uid()))
                .toList();
    }

    /** The key of arena's serving job, if the top is the root of one. */
    @Nullable
    JobKey arenaJob() {
        return own == null ? null : Owners.rootOf(own);
    }

    /** Null if it makes a task. A top of an unknown kind serves if all just below it do. */
    @Nullable
    ServingType servingType() {
        JobKey job = arenaJob();
        if (job != null) {
            return job.type();
        }
        WorkloadKind kind = WorkloadKind.of(top.ref().kind());
        if (kind != null) {
            return kind.serving();
        }
        List<@Nullable ServingType> types = heads().stream()
                .<@Nullable ServingType>map(head ->
                        requireNonNull(WorkloadKind.of(head.ref().kind())).serving())
                .toList();
        return types.isEmpty() || types.contains(null) ? null : types.get(0);
    }

    /** An owner that only a label names has no uid. */
    String id() {
        Ref ref = top.ref();
        return ref.uid().isEmpty() ? ref.namespace() + "/" + top.title() + "/" + ref.name() : ref.uid();
    }
}
