package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The connections that this machine's own files point to.
 *
 * @param problems the files, or their entries, that were passed over
 */
public record Suggestions(List<Item> items, List<Message> problems) {
    public static final Suggestions NONE = new Suggestions(List.of(), List.of());

    /**
     * One connection that could be added.
     *
     * @param title what it is called where it was found
     * @param place where it was found, and where it leads
     * @param configuredAs the connection that already leads there
     */
    public record Item(
            String title,
            Message place,
            Draft draft,
            @Nullable String configuredAs) {}
}
