package dev.pcmconsole.services.state;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Buildable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the window remembers between runs. The field names are those of the file.
 *
 * @param detailWidth the width of the detail pane in pixels, once the operator has chosen one
 */
@Buildable
public record WindowState(
        int version,
        @Nullable Place place,
        @Nullable String theme,
        @Nullable String language,
        @Nullable String view,
        Map<String, TableState> tables,
        @Nullable Double detailWidth,
        WallChoice wall) {
    public static final int VERSION = 1;
    public static final WindowState DEFAULT = new WindowState(VERSION, null, null, null, null, Map.of());

    public record Place(double x, double y, double width, double height, boolean maximized) {}

    /**
     * What the operator chose on the Wall page, in place of what the configuration says.
     *
     * @param screen from 1, or null for the configured displays
     * @param boards their names in order, or none for the configured boards
     */
    public record WallChoice(@Nullable Integer screen, List<String> boards) {
        public static final WallChoice NONE = new WallChoice(null, List.of());
    }

    public WindowState {
        // The builder, and a file of an earlier release, leave it null.
        wall = requireNonNullElse(wall, WallChoice.NONE);
    }

    /** The constructor of release 0.1.0. New code uses the builder. */
    public WindowState(
            int version,
            @Nullable Place place,
            @Nullable String theme,
            @Nullable String language,
            @Nullable String view,
            Map<String, TableState> tables) {
        this(version, place, theme, language, view, tables, null, WallChoice.NONE);
    }

    public TableState table(String id) {
        return tables.getOrDefault(id, TableState.DEFAULT);
    }

    public WindowState withTable(String id, TableState table) {
        Map<String, TableState> all = new TreeMap<>(tables);
        all.put(id, table);
        return WindowStateBuilder.builder(this).tables(all).build();
    }
}
