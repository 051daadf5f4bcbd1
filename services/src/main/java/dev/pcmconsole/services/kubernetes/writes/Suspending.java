package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Listing;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.Attributes;
import dev.pcmconsole.services.kubernetes.rows.LatestRows;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Suspends a workload or resumes it: through Kueue where that queues it, and else in the way of its own kind. */
record Suspending<A extends Action>(Class<A> type, ApiServer server, LatestRows rows, Clock clock, boolean suspends)
        implements ClusterWrite<A> {
    private static final String KUEUE_LABEL = "kueue.x-k8s.io/queue-name";
    private static final int USUAL_VOLCANO_RETRIES = 3;

    @Override
    public boolean fits(Origin origin) {
        return Suspension.of(Ref.of(origin).kind()).isPresent();
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return target.row() instanceof Task task && task.state().finished()
                ? Optional.of(Message.of("kubeaction.suspend.ended"))
                : Optional.empty();
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.ofNullable(
                        switch (Ref.of(target.origin()).kind()) {
                            case CRON_JOB -> suspends ? "kubeaction.suspend.cron" : "kubeaction.resume.cron";
                            case VOLCANO_JOB -> suspends ? "kubeaction.suspend.volcano" : "kubeaction.resume.volcano";
                            case KSERVE -> suspends ? "kubeaction.suspend.kserve" : null;
                            case RAY_SERVICE -> suspends ? "kubeaction.suspend.service" : null;
                            default -> suspends ? "kubeaction.suspend.warning" : null;
                        })
                .map(Message::of);
    }

    @Override
    public List<Right> needs(Target target) {
        Ref top = Ref.of(target.origin());
        if (top.kind() == ApiKind.VOLCANO_JOB) {
            return List.of(VolcanoCommand.right(top));
        }
        boolean viaKueue = Suspension.mayBeKueues(top.kind()) && rows.inKueue(target.origin());
        return List.of(Right.to("patch", viaKueue ? top.beside(ApiKind.KUEUE_WORKLOAD, "") : top));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Ref top = Ref.of(target.origin());
        JsonNode object = server.require(top);
        if (top.kind() == ApiKind.VOLCANO_JOB) {
            return command(top, object);
        }
        Map<Ref, Patch> patches = patches(top, object);
        if (patches.values().stream().allMatch(Patch::isEmpty)) {
            return Result.done(Message.of("kubernetes.alreadySo"));
        }
        boolean begun = false;
        for (Map.Entry<Ref, Patch> patch : patches.entrySet()) {
            try {
                patch.getValue().send(server, patch.getKey());
                begun |= !patch.getValue().isEmpty();
            } catch (SourceException e) {
                if (!begun || e instanceof UnknownOutcome) {
                    throw e;
                }
                return Result.of(Outcome.PARTLY, e.reason());
            }
        }
        if (!patches.containsKey(top)) {
            return Result.done(Message.of(suspends ? "kubeaction.suspend.kueue" : "kubeaction.resume.kueue"));
        }
        return Result.done(Message.of(suspends ? "kubeaction.suspend.done" : "kubeaction.resume.done"));
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Ref top = Ref.of(target.origin());
        JsonNode object = server.require(top);
        return top.kind() == ApiKind.VOLCANO_JOB
                ? VolcanoCommand.verdict(aborted(object) == suspends)
                : Optional.of(PatchWrite.verdict(
                        patches(top, object).values().stream().allMatch(Patch::isEmpty)));
    }

    private Map<Ref, Patch> patches(Ref top, JsonNode object) throws SourceException {
        Map<Ref, Patch> patches = new LinkedHashMap<>();
        for (JsonNode workload : kueueWorkloads(top, object)) {
            Patch patch = new Patch(workload);
            if (workload.at("/spec/active").asBoolean(true) == suspends) {
                patch.set("/spec/active", BooleanNode.valueOf(!suspends));
            }
            patches.put(Ref.of(ApiKind.KUEUE_WORKLOAD, workload), patch);
        }
        if (patches.isEmpty()) {
            refuseIfHarmful(top, object);
            Patch patch = new Patch(object);
            Suspension.of(top.kind()).orElseThrow().fill(patch, suspends, clock.instant());
            patches.put(top, patch);
        }
        return patches;
    }

    /** A job that names a Kueue queue is never changed itself: resuming it would take it past its quota. */
    private List<JsonNode> kueueWorkloads(Ref top, JsonNode object) throws SourceException {
        if (!Suspension.mayBeKueues(top.kind())) {
            return List.of();
        }
        boolean queued = object.at("/metadata/labels").has(KUEUE_LABEL);
        List<JsonNode> workloads;
        try {
            workloads = Listing.ownedBy(server, ApiKind.KUEUE_WORKLOAD, top, Map.of()).stream()
                    .filter(workload -> !Attributes.is(Attributes.condition(workload, "Finished"), "True"))
                    .toList();
        } catch (Refusal e) {
            if (e.code() == 404 || (e.code() == 403 && !queued)) {
                return List.of();
            }
            throw e;
        }
        if (queued && workloads.isEmpty()) {
            throw SourceException.error(Message.of("kubeaction.suspend.noWorkload"));
        }
        return workloads;
    }

    /** The server takes each of these patches, and the operator then fails the job or puts the field back. */
    private void refuseIfHarmful(Ref top, JsonNode object) throws SourceException {
        if (top.kind() == ApiKind.RAY_JOB
                && suspends
                && (!object.at("/spec/shutdownAfterJobFinishes").asBoolean()
                        || !object.at("/spec/clusterSelector").isEmpty())) {
            throw SourceException.error(Message.of("kubeaction.suspend.rayJob"));
        }
        if (top.kind() == ApiKind.MPI_JOB && object.path("apiVersion").asText().endsWith("/v1alpha1")) {
            throw SourceException.error(
                    Message.of("kubeaction.unknownField", top.kind().title()));
        }
    }

    private Result command(Ref top, JsonNode job) throws SourceException {
        if (aborted(job) == suspends) {
            return Result.done(Message.of("kubernetes.alreadySo"));
        }
        int retries =
                job.at("/spec/maxRetry").asInt() > 0 ? job.at("/spec/maxRetry").asInt() : USUAL_VOLCANO_RETRIES;
        // A job that could not be resumed is not suspended either.
        if (job.at("/status/retryCount").asInt() + 1 >= retries) {
            throw SourceException.error(Message.of("kubeaction.resume.lastRetry", retries));
        }
        VolcanoCommand.send(server, top, suspends ? "AbortJob" : "ResumeJob");
        return Result.done(Message.of("kubeaction.commandStored"));
    }

    private static boolean aborted(JsonNode job) {
        return job.at("/status/state/phase").asText().startsWith("Abort");
    }
}
