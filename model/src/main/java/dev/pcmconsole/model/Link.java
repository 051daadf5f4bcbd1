package dev.pcmconsole.model;

import org.jspecify.annotations.Nullable;

/** A place in the console: one row of a table, or the rows that a filter leaves. */
public record Link(RowKind kind, @Nullable String key, String filter) {
    public static Link toRow(RowKind kind, String key) {
        return new Link(kind, key, "");
    }

    public static Link toRows(RowKind kind, String filter) {
        return new Link(kind, null, filter);
    }
}
