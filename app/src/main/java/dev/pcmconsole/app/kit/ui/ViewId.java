package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.RowKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The views of the window, in the order of the side bar. */
public enum ViewId {
    OVERVIEW(null),
    PARTICIPANTS(RowKind.PARTICIPANTS),
    TENANTS(RowKind.TENANTS),
    QUEUES(RowKind.QUEUES),
    NODES(RowKind.NODES),
    TASKS(RowKind.TASKS),
    SERVING(RowKind.SERVING),
    GPUS(RowKind.GPUS),
    AI(null),
    ALERTS(RowKind.ALERTS),
    HISTORY(null),
    WALL(null),
    AUDIT(null),
    CONNECTIONS(null);

    private final @Nullable RowKind kind;

    ViewId(@Nullable RowKind kind) {
        this.kind = kind;
    }

    /** The kind of row that it lists, if it is a table. */
    public @Nullable RowKind kind() {
        return kind;
    }

    public static ViewId of(RowKind kind) {
        return Arrays.stream(values())
                .filter(view -> view.kind == (kind == RowKind.WORKERS ? RowKind.GPUS : kind))
                .findFirst()
                .orElseThrow();
    }
}
