package dev.pcmconsole.model.task;

public enum TaskKind {
    HPC,
    AI,
    CLOUD,
    VM
}
