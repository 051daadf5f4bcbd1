package dev.pcmconsole.services.kubernetes.writes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.OwnerChain;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.rows.JobLayout;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the objects that go with a job: those that arena lists for it, and those that carry its labels. */
final class DeletionPlanner {
    static final Set<ApiKind> ARENA_TRAINS = EnumSet.of(ApiKind.TF_JOB, ApiKind.PYTORCH_JOB, ApiKind.MPI_JOB);

    private final ApiServer server;

    DeletionPlanner(ApiServer server) {
        this.server = server;
    }

    ServingActions.Delete plan(Target target) throws SourceException {
        Ref root = Ref.of(target.origin());
        JsonNode object = server.require(root);
        JsonNode controller = OwnerChain.referenceOf(object);
        boolean servedByArena = target.row() instanceof ServingJob && JobKey.of(object) != null;
        if (!servedByArena && !ARENA_TRAINS.contains(root.kind())) {
            return new ServingActions.Delete(
                    List.of(new ServingActions.Delete.Doomed(root.label(), root.text())),
                    Stream.concat(
                                    Stream.of(Message.of(
                                                    "kubeaction.delete.remade",
                                                    controller.path("kind").asText()))
                                            .filter(any -> !controller.isMissingNode()),
                                    Stream.of(Message.of("kubeaction.delete.volumes"))
                                            .filter(any -> object.at(
                                                            "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted")
                                                    .asText()
                                                    .equals("Delete")))
                            .toList());
        }
        Draft draft = new Draft(root);
        if (target.row() instanceof ServingJob job) {
            draft.serving(job);
        } else {
            draft.wanted.add(root.beside(root.kind(), root.name()));
            draft.list(configMapOfTraining(root));
        }
        return draft.resolve(target.row() instanceof ServingJob job ? job : null);
    }

    static String configMapOfTraining(Ref job) {
        return job.name() + "-" + Names.lower(job.kind().title());
    }

    private final class Draft {
        private final Ref root;
        private final Set<Ref> wanted = new LinkedHashSet<>();
        private final Set<Ref> shared = new HashSet<>();
        private final List<Message> remarks = new ArrayList<>();
        private @Nullable Ref configMap;

        Draft(Ref root) {
            this.root = root;
        }

        void serving(ServingJob job) throws SourceException {
            String name = job.name();
            boolean kserve = job.type() == ServingType.KSERVE;
            ApiKind maker = JobLayout.of(job.type()).maker();
            wanted.add(
                    maker == null
                            ? root.beside(root.kind(), root.name())
                            : root.beside(maker, maker == ApiKind.SELDON ? name : name + "-" + job.version()));
            list(name + (kserve ? "" : "-" + job.version()) + "-" + job.type().label());
            if (kserve) {
                return;
            }
            List<String> others = Versions.of(server, root, job).stream()
                    .filter(version -> !version.equals(requireNonNullElse(job.version(), "")))
                    .sorted()
                    .toList();
            if (maker == ApiKind.SELDON && !others.isEmpty()) {
                throw SourceException.error(
                        Message.of("kubernetes.delete.sharedSeldon", name, String.join(", ", others)));
            }
            List<Ref> routing = List.of(
                    root.beside(ApiKind.SERVICE, name),
                    root.beside(ApiKind.VIRTUAL_SERVICE, name),
                    root.beside(ApiKind.DESTINATION_RULE, name),
                    root.beside(ApiKind.GATEWAY, name + "-gateway"));
            // An operator's Services go with its custom resource.
            for (JsonNode service :
                    maker == null ? Versions.labelled(server, ApiKind.SERVICE, root, job) : List.<JsonNode>of()) {
                String serviceName = service.at("/metadata/name").asText();
                if (serviceName.equals(name)) {
                    // The ConfigMap that listed these may have gone with the first version.
                    wanted.addAll(routing);
                } else if (service.at("/metadata/labels/servingVersion")
                        .asText()
                        .equals(job.version())) {
                    wanted.add(root.beside(ApiKind.SERVICE, serviceName));
                }
            }
            if (!others.isEmpty()) {
                shared.addAll(routing);
            }
        }

        void list(String name) throws SourceException {
            ArenaConfigMap.read(server, root, name).ifPresent(found -> {
                configMap = found.own();
                wanted.addAll(found.objects());
                wanted.remove(root.beside(ApiKind.CONFIG_MAP, name));
                found.unknown().forEach(line -> remarks.add(Message.of("kubernetes.delete.unknownLine", line)));
            });
        }

        /** Fixes each object by its uid, so that a namesake which appears later is safe. */
        ServingActions.Delete resolve(@Nullable ServingJob job) throws SourceException {
            List<Ref> going = new ArrayList<>();
            for (Ref named : wanted) {
                Optional<JsonNode> found = server.find(named);
                if (found.isEmpty() && going.isEmpty()) {
                    throw SourceException.error(Message.of("kubernetes.gone", named.label()));
                }
                if (found.isEmpty()) {
                    continue;
                }
                JobKey owner = JobKey.of(found.get());
                if (shared.contains(named)) {
                    remarks.add(Message.of("kubernetes.delete.shared", named.label()));
                } else if (owner != null && !owns(job, owner, named)) {
                    if (going.isEmpty()) {
                        throw SourceException.error(Message.of("kubernetes.delete.foreign", named.label()));
                    }
                    remarks.add(Message.of("kubernetes.delete.foreign", named.label()));
                } else {
                    going.add(Ref.of(named.kind(), found.get()));
                }
            }
            Stream.ofNullable(configMap).forEach(going::add);
            return new ServingActions.Delete(
                    going.stream()
                            .map(ref -> new ServingActions.Delete.Doomed(ref.label(), ref.text()))
                            .toList(),
                    List.copyOf(remarks));
        }

        /** The Service that all versions use carries the label of the first. */
        private static boolean owns(@Nullable ServingJob job, JobKey owner, Ref object) {
            return job != null
                    && owner.name().equals(job.name())
                    && owner.type() == job.type()
                    && (owner.version() == null
                            || owner.version().equals(job.version())
                            || object.name().equals(job.name())
                            || object.kind() == ApiKind.GATEWAY);
        }
    }
}
