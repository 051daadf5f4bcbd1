package dev.pcmconsole.model.action;

/** How one write to one target ended. */
public enum Outcome {
    DONE,
    /** Some of its parts were done, and some were not. */
    PARTLY,
    /** The server said no, or was never reached. Nothing changed. */
    FAILED,
    /** It was sent, and no answer came. It may have been done. */
    UNKNOWN,
    /** The console did not send it. */
    NOT_SENT
}
