package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.source.Writes;
import java.time.Instant;
import java.util.Optional;

/** Calls a source's capabilities as the operator's path does. */
public record Writing(Source source) {
    public static Target at(Row row) {
        return new Target(row.label(), row.participant(), row.origins().get(0), row);
    }

    public static Target atConnection(String name) {
        return new Target(name, null, new Origin(name, ""), null);
    }

    @SuppressWarnings("unchecked")
    public <A extends Action> Capability<A> capability(A action) {
        return (Capability<A>) ((Writes) source)
                .capabilities().stream()
                        .filter(capability -> capability.type() == action.getClass())
                        .findFirst()
                        .orElseThrow();
    }

    public Result send(Action action, Target target) throws SourceException {
        return capability(action).send(action, target);
    }

    /** The key of the reason for a write that certainly changed nothing. */
    public String failure(Action action, Target target) {
        SourceException failure = catchThrowableOfType(SourceException.class, () -> send(action, target));
        assertThat(failure).isNotNull().isNotInstanceOf(UnknownOutcome.class);
        return failure.reason().key();
    }

    public void assertUnknown(Action action, Target target) {
        assertThatThrownBy(() -> send(action, target)).isInstanceOf(UnknownOutcome.class);
    }

    public Optional<Outcome> check(Action action, Target target, Instant sent) throws SourceException {
        return capability(action).check(action, target, sent).map(Result::outcome);
    }

    public Optional<String> refusal(Action action, Target target) {
        return capability(action).refusal(target).map(Message::key);
    }
}
