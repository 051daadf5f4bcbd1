package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one write in words.
 *
 * @param parts one for each cluster or object, where a write has several
 * @param link where to see what it made
 */
public record Result(
        Outcome outcome,
        Message message,
        List<Part> parts,
        @Nullable Link link) {
    public record Part(String label, boolean done, Message message) {}

    public static Result done(Message message) {
        return of(Outcome.DONE, message);
    }

    public static Result of(Outcome outcome, Message message) {
        return new Result(outcome, message, List.of(), null);
    }

    /** Done if all parts are, failed if none is, and otherwise partly done. */
    public static Result ofParts(Message message, List<Part> parts) {
        long done = parts.stream().filter(Part::done).count();
        Outcome outcome = done == parts.size() ? Outcome.DONE : done == 0 ? Outcome.FAILED : Outcome.PARTLY;
        return new Result(outcome, message, List.copyOf(parts), null);
    }

    public Result linkedTo(Link place) {
        return new Result(outcome, message, parts, place);
    }

    public Result mapMessages(UnaryOperator<Message> edit) {
        return new Result(
                outcome,
                edit.apply(message),
                parts.stream()
                        .map(part -> new Part(part.label, part.done, edit.apply(part.message)))
                        .toList(),
                link);
    }
}
