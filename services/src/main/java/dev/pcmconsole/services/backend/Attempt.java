package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import java.time.Instant;

/**
 * One write to one target, and how it stands.
 *
 * @param id the same in all lines of the audit log about it
 * @param unanswered the write itself got no clear answer, whatever a later check found
 */
public record Attempt(
        String id, String user, Action action, Offer.Ready offer, Instant sent, Result result, boolean unanswered) {

    public Attempt with(Result next) {
        return new Attempt(id, user, action, offer, sent, next, unanswered);
    }

    /** Whether the target, as far as is known, did not get the write. */
    public boolean missed() {
        return result.outcome() == Outcome.FAILED || result.outcome() == Outcome.NOT_SENT;
    }
}
