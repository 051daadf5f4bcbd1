package dev.pcmconsole.model.site;

public enum NodeState {
    IDLE,
    MIXED,
    ALLOCATED,
    /** Takes no new work, and still runs some. */
    DRAINING,
    DRAINED,
    /** Takes no new work for another reason, such as maintenance or silence. */
    UNAVAILABLE,
    DOWN,
    UNKNOWN
}
