package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts on the failures that an operator reads. */
public final class Failures {
    private Failures() {}

    /** Returns the message, for a closer look at its arguments. */
    public static Message assertFails(SourceState state, String key, ThrowingCallable call) {
        SourceException failure = catchThrowableOfType(SourceException.class, call);
        assertThat(failure).as("a failure with %s", key).isNotNull();
        assertThat(failure.reason().key()).as("the key of %s", failure.reason()).isEqualTo(key);
        assertThat(failure.state()).isEqualTo(state);
        return failure.reason();
    }
}
