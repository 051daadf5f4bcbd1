package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.rows.LatestRows;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Deletes a job's objects, each only if it is still the one that was planned. Pods are left to garbage collection. */
final class Deleting<A extends Action> implements ClusterWrite<A> {
    private final Class<A> type;
    private final ApiServer server;
    private final DeletionPlanner planner;
    private final LatestRows rows;

    Deleting(Class<A> type, ApiServer server, DeletionPlanner planner, LatestRows rows) {
        this.rows = rows;
        this.type = type;
        this.server = server;
        this.planner = planner;
    }

    @Override
    public Class<A> type() {
        return type;
    }

    /** A coordinator's task may be one of arena's serving jobs, whose other objects and traffic only its own row knows. */
    @Override
    public Optional<Message> refusal(Target target) {
        return target.row() instanceof Task task
                        && rows.own(task, target.origin()) instanceof ServingJob job
                        && job.type().fromArena()
                ? Optional.of(Message.of("kubeaction.delete.inServing", job.name()))
                : Optional.empty();
    }

    @Override
    public Optional<Message> warning(Target target) {
        if (target.row() instanceof ServingJob job) {
            return Optional.ofNullable(job.trafficPercent())
                    .filter(percent -> percent > 0 && !job.type().isKServe())
                    .map(percent -> Message.of("kubernetes.delete.traffic", percent));
        }
        return Optional.of(
                DeletionPlanner.ARENA_TRAINS.contains(Ref.of(target.origin()).kind())
                        ? Message.of("kubernetes.delete.training")
                        : Message.of("kubeaction.delete.warning"));
    }

    @Override
    public List<Right> needs(Target target) {
        Ref root = Ref.of(target.origin());
        ApiKind maker = PatchWrite.makerOf(target);
        return List.of(maker == null ? Right.to("delete", root) : Right.to("delete", maker, root.namespace()));
    }

    /** It plans again, since a version may have come meanwhile that needs the shared objects. */
    @Override
    public Result send(A action, Target target) throws SourceException {
        List<ServingActions.Delete.Doomed> going =
                new ArrayList<>(planner.plan(target).objects());
        if (action instanceof ServingActions.Delete shown && !shown.objects().containsAll(going)) {
            throw SourceException.error(Message.of("kubernetes.delete.changed"));
        }
        List<Ref> objects =
                going.stream().map(object -> Ref.parse(object.ref())).toList();
        // The root goes first. If that fails, the job still runs and needs its other objects.
        delete(server, objects.get(0));
        List<Result.Part> parts = new ArrayList<>(List.of(deleted(objects.get(0))));
        for (Ref object : objects.subList(1, objects.size())) {
            boolean isArenaConfigMap =
                    object.kind() == ApiKind.CONFIG_MAP && object.equals(objects.get(objects.size() - 1));
            try {
                if (isArenaConfigMap && !parts.stream().allMatch(Result.Part::done)) {
                    throw SourceException.error(Message.of("kubernetes.delete.ledgerKept"));
                }
                delete(server, object);
                parts.add(deleted(object));
            } catch (UnknownOutcome unanswered) {
                // The check that follows reads every object, and so tells which are gone.
                throw unanswered;
            } catch (SourceException e) {
                parts.add(new Result.Part(object.label(), false, e.reason()));
            }
        }
        return summary(parts);
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Ref root = Ref.of(target.origin());
        List<Ref> objects = action instanceof ServingActions.Delete shown
                ? shown.objects().stream()
                        .map(object -> Ref.parse(object.ref()))
                        .toList()
                : !DeletionPlanner.ARENA_TRAINS.contains(root.kind())
                        ? List.of(root)
                        : Stream.concat(
                                        Stream.of(root),
                                        ArenaConfigMap.read(server, root, DeletionPlanner.configMapOfTraining(root))
                                                .map(ArenaConfigMap::own)
                                                .stream())
                                .toList();
        List<Result.Part> parts = new ArrayList<>();
        for (Ref object : objects) {
            parts.add(
                    stands(server, object)
                            ? new Result.Part(object.label(), false, Message.of("kubernetes.delete.stands"))
                            : deleted(object));
        }
        return Optional.of(summary(parts));
    }

    /** Without the policy, the pods of a deleted Job would go on running. */
    static void delete(ApiServer server, Ref object) throws SourceException {
        ObjectNode options = Json.MAPPER.createObjectNode().put("propagationPolicy", "Background");
        options.putObject("preconditions").put("uid", object.uid());
        try {
            server.write("DELETE", server.path(object), ApiServer.JSON, options);
        } catch (Refusal e) {
            if (!Refusal.is(e, 404)) {
                throw Refusal.is(e, 409) ? SourceException.error(Message.of("kubernetes.replaced", object.label())) : e;
            }
        }
    }

    /** Whether the object with that uid exists, and is not being deleted. */
    static boolean stands(ApiServer server, Ref object) throws SourceException {
        return server.find(object)
                .filter(found -> Ref.of(object.kind(), found).equals(object)
                        && !found.path("metadata").hasNonNull("deletionTimestamp"))
                .isPresent();
    }

    private static Result summary(List<Result.Part> parts) {
        long done = parts.stream().filter(Result.Part::done).count();
        return Result.ofParts(Message.of("kubernetes.delete.done", done, parts.size()), parts);
    }

    private static Result.Part deleted(Ref object) {
        return new Result.Part(object.label(), true, Message.of("kubernetes.delete.deleted"));
    }
}
