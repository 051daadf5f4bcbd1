package dev.pcmconsole.model.alert;

/** A page of the wall. */
public enum Board {
    FEDERATION,
    GPUS,
    QUEUES,
    SERVING,
    NODES
}
