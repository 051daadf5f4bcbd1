package dev.pcmconsole.services.demo.plan;

/** Something wrong or unusual that is planted in a site, and lasts until an operator mends it. */
public enum Trouble {
    SILENT,
    HOT_CARD,
    IDLE_CARDS,
    IDLE_JOB,
    FAULTY_CARD,
    MIG_CARD,
    NODE_FAULTS,
    STUCK_DELETION
}
