package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** Writes to the servers. Each is offered for a fixed target, recorded in the audit log, and sent once. */
public interface Actions {
    /** The most trusted source of the row that knows this write takes it. */
    Offer offer(Class<? extends Action> type, Row row);

    /** The offers of the connections that know a write which is aimed at no row, such as registering a tenant. */
    List<Offer> offers(Class<? extends Action> type);

    /** Whether any of a row's sources knows this write, even if it would refuse it now. */
    boolean knows(Class<? extends Action> type, Row row);

    /** Asks the server which objects would go with a serving job. It only reads, and blocks. */
    ServingActions.Delete planDeletion(Offer.Ready offer) throws SourceException;

    /** Blocks. Nothing is sent that the audit log has not taken first. */
    Attempt send(Action action, Offer.Ready offer);

    /** Reads the server to settle an unknown outcome. It stays unknown where the server cannot tell. Blocks. */
    Attempt check(Attempt attempt);

    /**
     * Sends again a write that missed its target, and returns any other as it is. One that went unanswered is checked once
     * more first, since a slow server may have carried it out after the last check. Blocks.
     */
    default Attempt resend(Attempt earlier) {
        Attempt latest = earlier.missed() && earlier.unanswered() ? check(earlier) : earlier;
        return latest.missed() ? send(latest.action(), latest.offer()) : latest;
    }

    /** Where the audit log is kept, in words for the operator. */
    String auditPlace();

    /** A number that changes whenever the audit log does, also by another console's writes. Blocks. */
    long auditRevision();

    /** Blocks. */
    AuditLog.Content audit();
}
