package dev.pcmconsole.services.demo;

/** How large a federation the demo simulates. */
public enum DemoSize {
    /** 8 participants, with about 150 nodes, 600 GPUs and 1,500 tasks. */
    SMALL,
    /** A tenth of {@link #LARGE}, against which its cost is measured. */
    TENTH,
    /** 200 participants, with about 5,000 nodes, 20,000 GPUs and 100,000 tasks. */
    LARGE,
    /** Two participants with two nodes each, behind a server of every kind, for runs of many thousand rounds. */
    TINY
}
