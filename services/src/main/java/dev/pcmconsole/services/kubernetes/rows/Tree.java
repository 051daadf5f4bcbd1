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
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A top owner, with all that is under it. */
final class Tree {
    final Owner top;
    /** The top itself; null for a pod, and for an owner that cannot be read. */
    @Nullable
    Workload own;
    /** The workloads below the top. */
    final List<Workload> members = new ArrayList<>(0);

    final List<PodRecord> pods = new ArrayList<>(1);
    final List<QueueEntry> entries = new ArrayList<>(0);

    /** An object in it was replaced since its row was made. */
    boolean changed;

    Tree(Owner top, @Nullable Workload own) {
        this.top = top;
        this.own = own;
    }

    /** Puts in a later state of one of its objects. It fails for a pod that has joined another group. */
    boolean replace(Owned old, Owned fresh) {
        changed = true;
        if (old instanceof PodRecord before && fresh instanceof PodRecord after) {
            return Objects.equals(before.group(), after.group()) && Collections.replaceAll(pods, before, after);
        }
        if (old.equals(own)) {
            own = (Workload) fresh;
            return true;
        }
        return Collections.replaceAll(members, (Workload) old, (Workload) fresh);
    }

    /** Whether it holds what that one did when its row was made. An unchanged object keeps its record, so this is quick. */
    boolean sameAs(Tree other) {
        return !other.changed
                && (equals(other)
                        || (pods.equals(other.pods)
                                && Objects.equals(own, other.own)
                                && members.equals(other.members)
                                && entries.equals(other.entries)));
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
