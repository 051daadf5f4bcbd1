package dev.pcmconsole.services.state;

import dev.pcmconsole.model.Buildable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the window remembers between runs. The field names are those of the file. */
@Buildable
public record WindowState(
        int version,
        @Nullable Place place,
        @Nullable String theme,
        @Nullable String language,
        @Nullable String view,
        Map<String, TableState> tables) {
    public static final int VERSION = 1;
    public static final WindowState DEFAULT = new WindowState(VERSION, null, null, null, null, Map.of());

    public record Place(double x, double y, double width, double height, boolean maximized) {}

    public TableState table(String id) {
        return tables.getOrDefault(id, TableState.DEFAULT);
    }

    public WindowState withTable(String id, TableState table) {
        Map<String, TableState> all = new TreeMap<>(tables);
        all.put(id, table);
        return WindowStateBuilder.builder(this).tables(all).build();
    }
}
