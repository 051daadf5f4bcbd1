package dev.pcmconsole.model.task;

public enum TaskState {
    RUNNING,
    PENDING,
    SUSPENDED,
    FAILED,
    SUCCEEDED,
    CANCELLED,
    UNKNOWN;

    public boolean finished() {
        return this == SUCCEEDED || this == FAILED || this == CANCELLED;
    }
}
