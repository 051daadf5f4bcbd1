package dev.pcmconsole.services.kubernetes.writes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.rows.JobLayout;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write that sets a few fields of the target's own object. Whether it took effect is read from those fields. */
abstract class PatchWrite<A extends Action> implements ClusterWrite<A> {
    /** The kinds that have a number of replicas and a pod template, and replace their pods when that changes. */
    static final Set<ApiKind> ROLLS_OUT =
            EnumSet.of(ApiKind.DEPLOYMENT, ApiKind.STATEFUL_SET, ApiKind.LEADER_WORKER_SET, ApiKind.KSERVE);

    private final Class<A> type;
    private final ApiServer server;

    PatchWrite(Class<A> type, ApiServer server) {
        this.type = type;
        this.server = server;
    }

    /** Adds the fields to set, and returns what to say once they are. */
    abstract Message fill(A action, ApiKind kind, Patch patch) throws SourceException;

    boolean tookEffect(A action, ApiKind kind, JsonNode object, Instant sent) throws SourceException {
        Patch patch = new Patch(object);
        fill(action, kind, patch);
        return patch.isEmpty();
    }

    @Override
    public Class<A> type() {
        return type;
    }

    /** An operator puts back what is changed on a Deployment that it made. */
    @Override
    public Optional<Message> refusal(Target target) {
        return Optional.ofNullable(makerOf(target)).map(kind -> Message.of("kubernetes.operatorOwned", kind.title()));
    }

    /** The kind whose operator made the Deployment that stands for one of arena's jobs. */
    static @Nullable ApiKind makerOf(Target target) {
        return target.row() instanceof ServingJob job ? JobLayout.of(job.type()).maker() : null;
    }

    @Override
    public List<Right> needs(Target target) {
        return List.of(Right.to("patch", Ref.of(target.origin())));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Ref ref = Ref.of(target.origin());
        Patch patch = new Patch(server.require(ref));
        Message done = fill(action, ref.kind(), patch);
        patch.send(server, ref);
        return Result.done(patch.isEmpty() ? Message.of("kubernetes.alreadySo") : done);
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Ref ref = Ref.of(target.origin());
        return Optional.of(verdict(tookEffect(action, ref.kind(), server.require(ref), sent)));
    }

    static Result verdict(boolean tookEffect) {
        return tookEffect
                ? Result.done(Message.of("kubernetes.check.done"))
                : Result.of(Outcome.FAILED, Message.of("kubernetes.check.notDone"));
    }

    /** Up to three replicas, the default strategy lets no old pod stop before a new one is ready. */
    static Optional<Message> spareGpuWarning(Target target) {
        return target.row() instanceof ServingJob job
                        && Ref.of(target.origin()).kind() == ApiKind.DEPLOYMENT
                        && requireNonNullElse(job.desired(), 0L) <= 3
                        && requireNonNullElse(job.demand().gpus(), 0.0) > 0
                ? Optional.of(Message.of("kubeaction.spareGpu"))
                : Optional.empty();
    }

    /** Where an object of this kind keeps its pod templates. */
    static List<String> templates(ApiKind kind, JsonNode object) {
        return kind == ApiKind.DEPLOYMENT || kind == ApiKind.STATEFUL_SET
                ? List.of("/spec/template")
                : Stream.of("/spec/leaderWorkerTemplate/leaderTemplate", "/spec/leaderWorkerTemplate/workerTemplate")
                        .filter(pointer -> object.at(pointer).isObject())
                        .toList();
    }
}
