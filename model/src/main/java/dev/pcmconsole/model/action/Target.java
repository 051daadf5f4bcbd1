package dev.pcmconsole.model.action;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * What a write is aimed at, as it was when the dialog opened.
 *
 * @param origin the source that takes the write, with its own reference to the row
 * @param row null where the write is aimed at a connection as a whole, such as registering a tenant
 */
public record Target(
        String label,
        @Nullable ParticipantRef participant,
        Origin origin,
        @Nullable Row row) {
    /** How many things a write to this row changes. One row may stand for many tasks of an array. */
    public static long countOf(@Nullable Row row) {
        return row instanceof Task task ? task.count() : 1;
    }

    /** The row, for a capability that is only ever offered rows of one type. */
    public <R extends Row> R as(Class<R> type) {
        return type.cast(requireNonNull(row));
    }
}
