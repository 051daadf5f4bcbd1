package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.services.action.AuditLog;
import java.util.List;
import java.util.function.Consumer;

/** Writes to the servers. Each is offered for a fixed target, recorded in the audit log, and sent once. */
public interface Actions {
    /** The most trusted source of the row that knows this write takes it. */
    Offer offer(Class<? extends Action> type, Row row);

    /** The offers of the connections that know a write which is aimed at no row, such as registering a tenant. */
    List<Offer> offers(Class<? extends Action> type);

    /** Whether any of a row's sources knows this write, even if it would refuse it now. */
    boolean knows(Class<? extends Action> type, Row row);

    Plans plans();

    /** Blocks. Nothing is sent that the audit log has not taken first. */
    default Attempt send(Action action, Offer.Ready offer) {
        return send(action, offer, Progress.UNWATCHED);
    }

    /** The same, where a write that takes long reports how it stands and can be stopped. */
    Attempt send(Action action, Offer.Ready offer, Progress progress);

    /** Reads the server to settle an unknown outcome. It stays unknown where the server cannot tell. Blocks. */
    Attempt check(Attempt attempt);

    /**
     * Some unknown outcomes are checked again unasked. If this is one, the listener gets what those checks end with, on a
     * background thread. No I/O.
     */
    default void whenSettled(Attempt attempt, Consumer<Attempt> listener) {}

    /**
     * Sends again a write that missed its target, and returns any other as it is. One that went unanswered is checked once
     * more first, since a slow server may have carried it out after the last check. Blocks.
     */
    default Attempt resend(Attempt earlier, Progress progress) {
        Attempt latest = earlier.missed() && earlier.unanswered() ? check(earlier) : earlier;
        return latest.missed() ? send(latest.action(), latest.offer(), progress) : latest;
    }

    /** Where the audit log is kept, in words for the operator. */
    String auditPlace();

    /** A number that changes whenever the audit log does, also by another console's writes. Blocks. */
    long auditRevision();

    /** Blocks. */
    AuditLog.Content audit();
}
