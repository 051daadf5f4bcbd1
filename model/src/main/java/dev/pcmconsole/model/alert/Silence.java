package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A silence that is in force on an Alertmanager.
 *
 * @param name its matchers
 * @param by free text, which proves nothing
 * @param relayed it is the copy of a silence in a console's history, and ends with that
 */
public record Silence(String source, String id, String name, Instant until, String by, String comment, boolean relayed)
        implements Row {

    @Override
    public String key() {
        return source + "/" + id;
    }

    @Override
    public String label() {
        return "{" + name + "} " + id;
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return null;
    }

    @Override
    public List<Origin> origins() {
        return List.of(new Origin(source, id));
    }
}
