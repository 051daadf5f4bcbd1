package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.TaskState;

/** The shape and colour that stand beside a state's word. Each is a style class. */
public enum Mark {
    GOOD,
    RUNNING,
    WAITING,
    DONE,
    PAUSED,
    WARNING,
    BAD,
    OFF,
    UNKNOWN;

    public static Mark of(TaskState state) {
        return switch (state) {
            case RUNNING -> RUNNING;
            case PENDING -> WAITING;
            case SUSPENDED -> PAUSED;
            case SUCCEEDED -> DONE;
            case FAILED -> BAD;
            case CANCELLED -> OFF;
            case UNKNOWN -> UNKNOWN;
        };
    }

    public static Mark of(ParticipantState state) {
        return switch (state) {
            case ONLINE -> GOOD;
            case LATE -> WARNING;
            case OFFLINE -> BAD;
            case UNKNOWN -> UNKNOWN;
        };
    }

    public static Mark of(NodeState state) {
        return switch (state) {
            case IDLE -> GOOD;
            case MIXED, ALLOCATED -> RUNNING;
            case DRAINING, DRAINED -> PAUSED;
            case UNAVAILABLE -> WARNING;
            case DOWN -> BAD;
            case UNKNOWN -> UNKNOWN;
        };
    }

    public static Mark of(GpuState state) {
        return switch (state) {
            case BUSY -> RUNNING;
            case IDLE -> WARNING;
            case FREE -> GOOD;
            case FAULT -> BAD;
            case NO_DATA -> UNKNOWN;
        };
    }

    public static Mark of(SourceState state) {
        return switch (state) {
            case LOADING -> WAITING;
            case OK -> GOOD;
            case PARTIAL -> WARNING;
            case UNREACHABLE, UNAUTHORIZED, ERROR -> BAD;
        };
    }
}
