package dev.pcmconsole.model.site;

/** What keeps a queue. */
public enum QueueKind {
    /** A Slurm partition. */
    PARTITION,
    /** A ClusterQueue of Kueue. */
    KUEUE,
    VOLCANO,
    /** A queue that a coordinator lists for one of its participants. */
    COORDINATOR,
    UNKNOWN;

    /** Whether it is an allowance on the whole cluster, with no nodes of its own. */
    public boolean isQuota() {
        return this == KUEUE || this == VOLCANO;
    }
    ;

    /** Whether it hands out quota, and has no nodes of its own. */
    public boolean hasQuota() {
        return this == KUEUE || this == VOLCANO;
    }
}
