package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Drains or resumes a node.
 *
 * @param reason why to drain it; nothing resumes it
 */
record ChangeNode<A extends Action>(Class<A> type, Function<A, Optional<String>> reason, SlurmApi api, Sender sender)
        implements Capability<A> {
    /** What Slurm lets an operator resume. */
    private static final Set<String> OUT_OF_SERVICE =
            Set.of("DRAIN", "DOWN", "FAIL", "REBOOT_REQUESTED", "REBOOT_ISSUED");

    @Override
    public Optional<Message> refusal(Target target) {
        if (api.versionInUse() == 38) {
            return Optional.of(Message.of("slurmwrite.noNodeWrites"));
        }
        Node node = target.as(Node.class);
        if (type == NodeActions.Drain.class) {
            return words(node).contains("DRAIN")
                    ? Optional.of(Message.of("slurmwrite.alreadyDrained"))
                    : Optional.empty();
        }
        return inService(node) ? Optional.of(Message.of("slurmwrite.inService")) : Optional.empty();
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Optional<String> why = reason.apply(action);
        if (why.filter(String::isBlank).isPresent()) {
            throw SourceException.error(Message.of("drain.needsReason"));
        }
        int version = api.version();
        if (version == 38) {
            throw SourceException.error(Message.of("slurmwrite.noNodeWrites"));
        }
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putArray("state").add(why.isPresent() ? "DRAIN" : "RESUME");
        why.ifPresent(text -> body.put("reason", text));
        Receipt receipt = sender.post(version, body, "node", target.origin().ref());
        if (!receipt.answer().succeeded()) {
            throw sender.explain(receipt);
        }
        return done(action, target);
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Optional<Result> first = read(action, target);
        return first.filter(result -> result.outcome() == Outcome.FAILED).isPresent() ? read(action, target) : first;
    }

    private Optional<Result> read(A action, Target target) throws SourceException {
        RecordList<Machine> nodes = new NodeMapper(target.origin().source()).list();
        api.read(nodes, "node", target.origin().ref());
        return nodes.rows().stream().map(Machine::node).findFirst().map(node -> {
            boolean shows = reason.apply(action).isPresent() ? words(node).contains("DRAIN") : inService(node);
            return shows
                    ? done(action, target)
                    : Result.of(Outcome.FAILED, Message.of("slurmwrite.unchanged", String.join("+", words(node))));
        });
    }

    private Result done(A action, Target target) {
        String name = target.origin().ref();
        return Result.done(
                reason.apply(action).isPresent()
                        ? Message.of("slurmwrite.drained", name)
                        : Message.of("slurmwrite.resumed", name));
    }

    private static boolean inService(Node node) {
        return words(node).stream().noneMatch(OUT_OF_SERVICE::contains);
    }

    private static List<String> words(Node node) {
        return List.of(requireNonNullElse(node.rawState(), "").split("\\+"));
    }
}
