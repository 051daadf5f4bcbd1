package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.services.slurm.rows.NodeMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Drains, downs or resumes a node. The action is one of {@link NodeActions}. */
record ChangeNode<A extends Action>(Class<A> type, Transport transport) implements Capability<A> {
    /** The states from which Slurm lets an operator resume a node. */
    private static final Set<String> OUT_OF_SERVICE =
            Set.of("DRAIN", "DOWN", "FAIL", "REBOOT_REQUESTED", "REBOOT_ISSUED");

    @Override
    public Optional<Message> refusal(Target target) {
        Message needless = switch (state()) {
            case "DRAIN" -> Message.of("slurmwrite.alreadyDrained");
            case "DOWN" -> Message.of("slurmwrite.alreadyDown");
            default -> Message.of("slurmwrite.inService");
        };
        return transport
                .refusal(Transport.Feature.NODES)
                .or(() -> shows(target.as(Node.class)) ? Optional.of(needless) : Optional.empty());
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("slurmwrite.downEndsJobs")).filter(any -> state().equals("DOWN"));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        String reason = action instanceof NodeActions.Drain drain
                ? drain.reason()
                : action instanceof NodeActions.Down down ? down.reason() : null;
        if (reason != null && reason.isBlank()) {
            throw SourceException.error(Message.of("drain.needsReason"));
        }
        transport.setNodeState(target.origin().ref(), state(), reason);
        return done(target.origin().ref());
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Optional<Node> now = read(target.origin());
        if (now.isPresent() && !shows(now.get())) {
            now = read(target.origin());
        }
        return now.map(node -> shows(node)
                ? done(node.name())
                : Result.of(Outcome.FAILED, Message.of("slurmwrite.unchanged", String.join("+", words(node)))));
    }

    private Optional<Node> read(Origin origin) throws SourceException {
        RecordList<NodeMapper.Mapped> nodes = new NodeMapper(origin.source()).list();
        return transport.readOne(nodes, origin.ref())
                ? nodes.rows().stream().map(NodeMapper.Mapped::node).findFirst()
                : Optional.empty();
    }

    private String state() {
        return type == NodeActions.Drain.class ? "DRAIN" : type == NodeActions.Down.class ? "DOWN" : "RESUME";
    }

    /** Whether the node is as this write would leave it. */
    private boolean shows(Node node) {
        return state().equals("RESUME")
                ? words(node).stream().noneMatch(OUT_OF_SERVICE::contains)
                : words(node).contains(state());
    }

    private Result done(String name) {
        return Result.done(
                switch (state()) {
                    case "DRAIN" -> Message.of("slurmwrite.drained", name);
                    case "DOWN" -> Message.of("slurmwrite.downed", name);
                    default -> Message.of("slurmwrite.resumed", name);
                });
    }

    private static List<String> words(Node node) {
        return List.of(requireNonNullElse(node.rawState(), "").split("\\+"));
    }
}
