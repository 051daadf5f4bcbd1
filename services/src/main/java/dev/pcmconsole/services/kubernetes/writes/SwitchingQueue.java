package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.Attributes;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Opens or closes a queue of Kueue or Volcano. What runs in it goes on. */
record SwitchingQueue<A extends Action>(Class<A> type, ApiServer server, boolean closes) implements ClusterWrite<A> {
    private static final String STOP_POLICY = "/spec/stopPolicy";

    @Override
    public Optional<Message> refusal(Target target) {
        Ref queue = Ref.of(target.origin());
        return closes && isVolcanos(queue) && queue.name().equals("root")
                ? Optional.of(Message.of("kubeaction.queue.root"))
                : Optional.empty();
    }

    @Override
    public Optional<Message> warning(Target target) {
        String key = isVolcanos(Ref.of(target.origin())) ? "kubeaction.queue.volcano" : "kubeaction.queue.kueue";
        return closes ? Optional.of(Message.of(key)) : Optional.empty();
    }

    @Override
    public List<Right> needs(Target target) {
        Ref queue = Ref.of(target.origin());
        return List.of(isVolcanos(queue) ? VolcanoCommand.right(queue) : Right.to("patch", queue));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Ref queue = Ref.of(target.origin());
        JsonNode object = server.require(queue);
        if (closed(queue, object) == closes) {
            JsonNode active = Attributes.condition(object, "Active");
            // A fault, such as a missing flavor, also keeps a queue closed, and opening does not mend it.
            if (!closes
                    && Attributes.is(active, "False")
                    && !active.path("reason").asText().equals("Stopped")) {
                throw SourceException.error(Message.of(
                        "kubeaction.queue.faulty",
                        Masking.excerpt(active.path("message").asText())));
            }
            return Result.done(Message.of("kubernetes.alreadySo"));
        }
        if (isVolcanos(queue)) {
            VolcanoCommand.send(server, queue, closes ? "CloseQueue" : "OpenQueue");
            return Result.done(Message.of("kubeaction.commandStored"));
        }
        // HoldAndDrain would also evict all that runs.
        new Patch(object).set(STOP_POLICY, closes ? "Hold" : "None").send(server, queue);
        return Result.done(Message.of(closes ? "kubeaction.queue.closed" : "kubeaction.queue.opened"));
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Ref queue = Ref.of(target.origin());
        boolean shown = closed(queue, server.require(queue)) == closes;
        return isVolcanos(queue) ? VolcanoCommand.verdict(shown) : Optional.of(PatchWrite.verdict(shown));
    }

    private static boolean closed(Ref queue, JsonNode object) {
        return isVolcanos(queue)
                ? object.at("/status/state").asText().startsWith("Clos")
                : object.at(STOP_POLICY).asText().startsWith("Hold");
    }

    private static boolean isVolcanos(Ref queue) {
        return queue.kind() == ApiKind.VOLCANO_QUEUE;
    }
}
