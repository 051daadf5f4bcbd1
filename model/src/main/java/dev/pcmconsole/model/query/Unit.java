package dev.pcmconsole.model.query;

/** What a number measures, which decides the suffixes that it takes and how it is shown. */
public enum Unit {
    COUNT,
    /** A number that names something, such as an exit code, and is shown without separators. */
    CODE,
    SECONDS,
    BYTES,
    BYTES_PER_SECOND,
    PERCENT,
    CELSIUS,
    WATTS,
    /** So many in a second, which may be far below one. */
    RATE,
    /** Seconds, shown to the millisecond. */
    LATENCY,
    /** A percentage of which a tenth matters, such as a share of errors. */
    FINE_PERCENT
}
