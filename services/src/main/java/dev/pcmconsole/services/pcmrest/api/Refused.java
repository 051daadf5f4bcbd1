package dev.pcmconsole.services.pcmrest.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;

/** The coordinator understood a request, and said no. */
public final class Refused extends SourceException {
    private static final long serialVersionUID = 1;

    public Refused(Message reason) {
        super(SourceState.ERROR, reason);
    }
}
