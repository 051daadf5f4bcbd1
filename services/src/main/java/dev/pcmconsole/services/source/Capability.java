package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * One kind of write that a source can make. Only {@code Operator} calls it, so that every write is checked and audited.
 */
public interface Capability<A extends Action> {
    Class<A> type();

    /** Whether there is such a write for this kind of thing at all. A button is hidden where there is none. No I/O. */
    default boolean fits(Origin origin) {
        return true;
    }

    /** Why it cannot be done to this target. It runs on the FX thread, so it does no I/O and takes no lock. */
    default Optional<Message> refusal(Target target) {
        return Optional.empty();
    }

    /** What the operator must know before confirming, such as that the job may go on running. No I/O. */
    default Optional<Message> warning(Target target) {
        return Optional.empty();
    }

    /**
     * Sends the write, once.
     *
     * @throws UnknownOutcome if it may have reached the server, and no clear answer came
     * @throws SourceException if it certainly changed nothing
     */
    Result send(A action, Target target) throws SourceException;

    /** The same, for a write that takes long enough to be watched and stopped. */
    default Result send(A action, Target target, Progress progress) throws SourceException {
        return send(action, target);
    }

    /**
     * After an unknown outcome, reads the server to see whether the write took effect: done, failed if it clearly did
     * not, or nothing if the server cannot tell.
     */
    Optional<Result> check(A action, Target target, Instant sent) throws SourceException;

    /** How long the effect may take to show. An unknown outcome is checked again, unasked, until that time is over. */
    default Duration showsWithin() {
        return Duration.ZERO;
    }
}
