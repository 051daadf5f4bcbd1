package dev.pcmconsole.services.faults;

/** What can go wrong between the console and a server. */
enum Fault {
    NONE,
    /** The server takes only a token that the console has not been given yet. */
    NEW_TOKEN,
    TOO_MANY_REQUESTS,
    REFUSAL,
    RESET_IN_MID_REPLY,
    BLACK_HOLE,
    SLOW_DRIP,
    ENDLESS_BODY,
    GARBAGE,
    /** Signed by an authority that the console has not been given yet. */
    CHANGED_CERTIFICATE,
    /** Every connection ends, and the server then says that it is not ready. */
    RESTART
}
