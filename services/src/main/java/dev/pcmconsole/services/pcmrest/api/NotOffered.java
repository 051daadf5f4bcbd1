package dev.pcmconsole.services.pcmrest.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;

/** The coordinator has no such route, which is no outage. */
public final class NotOffered extends SourceException {
    private static final long serialVersionUID = 1;

    final String path;

    NotOffered(String path) {
        super(SourceState.ERROR, Message.of("rest.notOffered", path));
        this.path = path;
    }
}
