package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Message;
import org.jspecify.annotations.Nullable;

/**
 * How far a fleet's list of alerts can be trusted. An empty list means "all clear" only in the state {@code CURRENT}.
 *
 * @param failure why the rules are not running, in the state {@code FAILED}
 */
public record AlertCheck(State state, @Nullable Message failure) {
    public static final AlertCheck WAITING = new AlertCheck(State.WAITING, null);
    public static final AlertCheck INCOMPLETE = new AlertCheck(State.INCOMPLETE, null);
    public static final AlertCheck CURRENT = new AlertCheck(State.CURRENT, null);

    public enum State {
        /** A source is still loading, or the rules have not yet run on what it sent. */
        WAITING,
        /** The rules have run, but a source is failing, partial or overdue. */
        INCOMPLETE,
        /** The rules have run on fresh data from every source. */
        CURRENT,
        /** The last run of the rules failed, or they have stopped running. */
        FAILED
    }

    public static AlertCheck failed(Message reason) {
        return new AlertCheck(State.FAILED, reason);
    }
}
