package dev.pcmconsole.services.slurm.transport;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;

/** A failure of Slurm's accounting alone. The controller may be well, so it must never fail a round of reading. */
public final class AccountingFailure extends SourceException {
    private static final long serialVersionUID = 1;

    private final Kind kind;

    public enum Kind {
        /** The site has no accounting, or does not offer it this way. That is no fault. */
        ABSENT,
        /** The site has accounting, and slurmdbd does not answer. */
        STOPPED,
        /** This user may not read that list. */
        DENIED,
        /** The window of time is longer than the site allows. */
        TOO_WIDE
    }

    public AccountingFailure(Kind kind) {
        super(kind == Kind.STOPPED ? SourceState.UNREACHABLE : SourceState.ERROR, reason(kind));
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    private static Message reason(Kind kind) {
        return switch (kind) {
            case ABSENT -> Message.of("accounting.absent");
            case STOPPED -> Message.of("accounting.stopped");
            case DENIED -> Message.of("accounting.denied");
            case TOO_WIDE -> Message.of("accounting.tooWide");
        };
    }
}
