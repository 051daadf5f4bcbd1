package dev.pcmconsole.model.usage;

/** Where a sum of hours comes from. */
public enum Basis {
    /** The site's own record of its jobs. */
    ACCOUNTING,
    /** The console's samples, which cover only the time that it was recording. */
    OBSERVED,
    /** A sum over sites of both kinds. */
    MIXED
}
