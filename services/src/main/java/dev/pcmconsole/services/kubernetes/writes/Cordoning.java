package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import java.util.Optional;

/** Closes a node to new pods, or opens it again. */
final class Cordoning<A extends Action> extends PatchWrite<A> {
    private final boolean closes;

    Cordoning(Class<A> type, ApiServer server, boolean closes) {
        super(type, server);
        this.closes = closes;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        boolean closed = Cordon.holds(target.as(Node.class));
        return closed != closes
                ? Optional.empty()
                : Optional.of(Message.of(closed ? "kubernetes.cordon.already" : "kubernetes.cordon.not"));
    }

    @Override
    Message fill(A action, ApiKind kind, Patch patch) {
        if (patch.object().at("/spec/unschedulable").asBoolean() != closes) {
            patch.set("/spec/unschedulable", BooleanNode.valueOf(closes));
        }
        return Message.of(closes ? "kubernetes.cordon.done" : "kubernetes.cordon.undone");
    }
}
