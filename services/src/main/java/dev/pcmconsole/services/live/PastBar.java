package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Refuses a call while a past moment is shown. It looks at each call, since a form may be older than the jump. */
record PastBar(Supplier<Optional<Instant>> moment) {
    static final Message NO_ACTIONS = Message.of("replay.noActions");

    boolean closed() {
        return moment.get().isPresent();
    }

    void refuse(Message reason) throws SourceException {
        if (closed()) {
            throw SourceException.error(reason);
        }
    }
}
