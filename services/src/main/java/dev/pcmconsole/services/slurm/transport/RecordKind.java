package dev.pcmconsole.services.slurm.transport;

import java.util.Locale;

/** The kinds of record that Slurm lists. */
public enum RecordKind {
    JOB,
    NODE,
    PARTITION,
    PING;

    /** Slurm's word for one of them, such as {@code job}. */
    public String singular() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The key of their list in Slurm's JSON, such as {@code jobs}. */
    public String plural() {
        return singular() + "s";
    }
}
