package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The heading of a group, as a line of its table. It is never the target of an action.
 *
 * @param size how many of its rows pass the filter; they follow it if it is open
 * @param stale how many of those are stale
 */
public record Group(String key, Shown title, boolean open, int size, int stale, List<Sum> sums) implements Row {
    @Override
    public String name() {
        return title.asText();
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return null;
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }
}
