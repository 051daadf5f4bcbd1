package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one row differs between two moments.
 *
 * @param before null if it was not listed then
 * @param after null if it is no longer listed
 */
public record Difference(
        RowKind kind,
        String rowKey,
        String name,
        @Nullable ParticipantRef participant,
        @Nullable String tenant,
        Change change,
        @Nullable Message before,
        @Nullable Message after)
        implements Row {
    public enum Change {
        APPEARED,
        ENDED,
        MOVED,
        CHANGED
    }

    @Override
    public String key() {
        return Names.of(kind) + "/" + rowKey;
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }
}
