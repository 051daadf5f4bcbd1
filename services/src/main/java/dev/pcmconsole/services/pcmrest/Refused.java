package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;

/** The coordinator understood a request, and said no. */
final class Refused extends SourceException {
    private static final long serialVersionUID = 1;

    Refused(Route route, String words) {
        super(SourceState.ERROR, Message.of("rest.refused", route.path, words));
    }

    Refused(Message reason) {
        super(SourceState.ERROR, reason);
    }
}
