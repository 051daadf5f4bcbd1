package dev.pcmconsole.services.slurm.transport;

import java.util.Locale;

/** The kinds of record that Slurm lists. */
public enum RecordKind {
    JOB,
    NODE,
    PARTITION,
    PING,
    RESERVATION,
    SHARE,
    ASSOCIATION,
    QOS,
    TRES;

    /** Slurm's word for one of them, such as {@code job}. */
    public String singular() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The key of their list in Slurm's JSON, such as {@code jobs}. 22.05 writes some in capitals. */
    public String plural() {
        return singular().endsWith("s") ? singular() : singular() + "s";
    }
}
