package dev.pcmconsole.services.action;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.source.SourceOpener;
import org.jspecify.annotations.Nullable;

/** Whether one kind of write can be made to one thing, and through which source. It is fixed once made. */
public sealed interface Offer {
    String label();

    @Nullable
    ParticipantRef participant();

    /** It holds the open source itself, so a connection that is edited meanwhile cannot inherit the write. */
    record Ready(
            Target target,
            SourceOpener.Opened source,
            @Nullable Message warning) implements Offer {
        @Override
        public String label() {
            return target.label();
        }

        @Override
        public @Nullable ParticipantRef participant() {
            return target.participant();
        }
    }

    record Refused(String label, @Nullable ParticipantRef participant, Message reason) implements Offer {}
}
