package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cordons a node, evicts the pods that were shown, and waits until they are gone. The node stays cordoned. */
record Draining(ApiServer server, Clock clock) implements ClusterWrite<DrainByEviction> {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    @Override
    public Class<DrainByEviction> type() {
        return DrainByEviction.class;
    }

    /** The right to evict may differ by namespace, so the preview checks it once it knows the pods. */
    @Override
    public List<Right> needs(Target target) {
        return List.of(Right.to("patch", Ref.of(target.origin())), Right.to("list", ApiKind.POD, ""));
    }

    @Override
    public Result send(DrainByEviction action, Target target) throws SourceException {
        return send(action, target, Progress.UNWATCHED);
    }

    @Override
    public Result send(DrainByEviction action, Target target, Progress progress) throws SourceException {
        Ref node = Ref.of(target.origin());
        new Patch(server.require(node))
                .set("/spec/unschedulable", BooleanNode.TRUE)
                .send(server, node);
        List<Eviction> evictions =
                action.pods().stream().map(pod -> new Eviction(server, pod)).toList();
        Instant deadline = clock.instant().plus(action.timeLimit());
        while (true) {
            for (Eviction eviction : evictions) {
                if (!progress.stopped()) {
                    eviction.advance(clock.instant());
                }
            }
            if (evictions.stream().allMatch(Eviction::settled)) {
                return ended(node, action, evictions);
            }
            Duration left = Duration.between(clock.instant(), deadline);
            if (left.isNegative()) {
                return unfinished("kubeaction.drain.timedOut", evictions);
            }
            progress.report(unfinished("kubeaction.drain.running", evictions, left));
            if (progress.stopped() || !paused()) {
                return unfinished("kubeaction.drain.stopped", evictions);
            }
        }
    }

    /** Only the cordon can go unanswered, and then no pod was asked to leave. */
    @Override
    public Optional<Result> check(DrainByEviction action, Target target, Instant sent) throws SourceException {
        boolean cordoned = server.require(Ref.of(target.origin()))
                .at("/spec/unschedulable")
                .asBoolean();
        return Optional.of(
                cordoned
                        ? Result.of(Outcome.PARTLY, Message.of("kubeaction.drain.onlyCordoned"))
                        : PatchWrite.verdict(false));
    }

    /** A pod that was placed between the preview and the cordon was not confirmed, so it is named and left. */
    private Result ended(Ref node, DrainByEviction action, List<Eviction> evictions) {
        List<Result.Part> parts = new ArrayList<>(partsOf(evictions));
        Set<String> shown = action.pods().stream().map(DrainByEviction.Pod::ref).collect(Collectors.toSet());
        try {
            DrainPlanner.livePodsOn(server, node).stream()
                    .filter(pod -> !DrainPlanner.belongsToNode(pod))
                    .map(pod -> Ref.of(ApiKind.POD, pod))
                    .filter(pod -> !shown.contains(pod.text()))
                    .forEach(pod -> parts.add(
                            0,
                            new Result.Part(
                                    pod.namespace() + "/" + pod.name(), false, Message.of("kubeaction.evict.late"))));
        } catch (SourceException e) {
            return new Result(Outcome.PARTLY, Message.of("kubeaction.drain.unchecked", e.reason()), parts, null);
        }
        long gone = parts.stream().filter(Result.Part::done).count();
        return gone == parts.size()
                ? new Result(Outcome.DONE, Message.of("kubeaction.drain.done"), parts, null)
                : new Result(Outcome.PARTLY, Message.of("kubeaction.drain.partly", gone, parts.size()), parts, null);
    }

    private static Result unfinished(String key, List<Eviction> evictions, Object... more) {
        List<Result.Part> parts = partsOf(evictions);
        Stream<Object> counts =
                Stream.of(parts.stream().filter(Result.Part::done).count(), parts.size());
        return new Result(
                Outcome.PARTLY,
                new Message(key, Stream.concat(counts, Stream.of(more)).toList()),
                parts,
                null);
    }

    /** What holds the drain up comes first. */
    private static List<Result.Part> partsOf(List<Eviction> evictions) {
        return evictions.stream()
                .sorted(Comparator.comparing(Eviction::begun))
                .map(Eviction::part)
                .sorted(Comparator.comparing(Result.Part::done))
                .toList();
    }

    private static boolean paused() {
        try {
            Thread.sleep(PAUSE.toMillis());
            return true;
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
