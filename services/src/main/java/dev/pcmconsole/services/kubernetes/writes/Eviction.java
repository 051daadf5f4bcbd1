package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The eviction of one pod, from the first request until the pod is gone. It never falls back to deleting. */
final class Eviction {
    private static final Duration RETRY = Duration.ofSeconds(5);

    private enum Stage {
        WAITING,
        /** A request got no clear answer, so the pod is read before another is sent. */
        UNANSWERED,
        ENDING,
        GONE,
        REFUSED
    }

    private final ApiServer server;
    private final String name;
    private final Ref pod;
    private Stage stage = Stage.WAITING;
    private Message words = Message.of("kubeaction.evict.notAsked");
    private Instant nextTry = Instant.MIN;
    private int reads;

    Eviction(ApiServer server, DrainByEviction.Pod planned) {
        this.server = server;
        name = planned.name();
        pod = Ref.parse(planned.ref());
    }

    boolean settled() {
        return stage == Stage.GONE || stage == Stage.REFUSED;
    }

    /** Whether the pod has been, or may have been, told to end. */
    boolean begun() {
        return stage != Stage.WAITING && stage != Stage.REFUSED;
    }

    Result.Part part() {
        return new Result.Part(name, stage == Stage.GONE, words);
    }

    /** Makes at most one call. */
    void advance(Instant now) {
        if (settled() || now.isBefore(nextTry)) {
            return;
        }
        try {
            if (stage == Stage.WAITING) {
                request(now);
            } else {
                read();
                // A pod that does not end at once may take its whole grace period.
                nextTry = now.plusSeconds(Math.min(reads++, RETRY.toSeconds()));
            }
        } catch (SourceException e) {
            stage = e instanceof UnknownOutcome ? Stage.UNANSWERED : stage;
            words = e.reason();
            nextTry = now.plus(RETRY);
        }
    }

    /** A pod of the same name and another uid is a successor, as a StatefulSet makes them. */
    private void read() throws SourceException {
        Optional<JsonNode> found =
                server.find(pod).filter(object -> Ref.of(ApiKind.POD, object).equals(pod));
        if (found.isEmpty()) {
            enter(Stage.GONE, Message.of("kubeaction.evict.gone"));
        } else if (found.get().path("metadata").hasNonNull("deletionTimestamp")) {
            enter(Stage.ENDING, Message.of("kubeaction.evict.ending"));
        } else {
            enter(Stage.WAITING, Message.of("kubeaction.evict.notAsked"));
        }
    }

    private void request(Instant now) throws SourceException {
        ObjectNode eviction =
                Json.MAPPER.createObjectNode().put("apiVersion", "policy/v1").put("kind", "Eviction");
        eviction.putObject("metadata").put("name", pod.name()).put("namespace", pod.namespace());
        eviction.withObject("/deleteOptions/preconditions").put("uid", pod.uid());
        try {
            server.write("POST", server.path(pod) + "/eviction", ApiServer.JSON, eviction);
            enter(Stage.ENDING, Message.of("kubeaction.evict.ending"));
        } catch (Refusal e) {
            nextTry = now.plus(RETRY);
            switch (e.code()) {
                // A 409 may also be a clash over the budget, so only reading the pod proves that it is gone.
                case 404, 409 -> {
                    read();
                    words = stage == Stage.WAITING ? e.reason() : words;
                }
                case 429 ->
                    words = e.blockingBudget()
                            .map(budget -> Message.of("kubeaction.evict.blocked", budget))
                            .orElse(e.reason());
                default ->
                    enter(
                            Stage.REFUSED,
                            e.severalBudgets() ? Message.of("kubeaction.drain.severalBudgets") : e.reason());
            }
        }
    }

    private void enter(Stage next, Message told) {
        stage = next;
        words = told;
    }
}
