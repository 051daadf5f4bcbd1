package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;

/** A write left the console, and no clear answer came back. */
public final class UnknownOutcome extends SourceException {
    private static final long serialVersionUID = 1;

    public UnknownOutcome(Message reason) {
        super(SourceState.UNREACHABLE, reason);
    }
}
