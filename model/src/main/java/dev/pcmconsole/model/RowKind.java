package dev.pcmconsole.model;

/** The kinds of row: one table in the window and one KIND of {@code get} each. */
public enum RowKind {
    PARTICIPANTS,
    TENANTS,
    QUEUES,
    NODES,
    TASKS,
    SERVING,
    GPUS,
    WORKERS,
    ALERTS,
    ADAPTERS,
    QUOTAS,
    RESERVATIONS
}
