package dev.pcmconsole.app.kit.table.cell;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.model.Names;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.paint.Color;

/** The colours of one table's cells, which the style sheet gives once for all of them. */
public final class CellColours {
    enum Role {
        PLAIN,
        MUTED,
        GOOD,
        ACCENT,
        WARNING,
        BAD,
        TRACK,
        BAR;

        static Role of(Mark mark) {
            return switch (mark) {
                case GOOD, DONE -> GOOD;
                case RUNNING -> ACCENT;
                case WAITING, PAUSED, WARNING -> WARNING;
                case BAD -> BAD;
                case OFF, UNKNOWN -> MUTED;
            };
        }
    }

    private final IntegerProperty changes = new SimpleIntegerProperty();
    private final Palette palette = new Palette(
            Stream.of(Role.values()).map(role -> "ink-" + Names.of(role)).toList(),
            () -> changes.set(changes.get() + 1));

    /** Must be a child of the table. */
    public Node node() {
        return palette;
    }

    /** Tells the listener of another theme, without keeping it alive. */
    public void watch(InvalidationListener listener) {
        changes.addListener(new WeakInvalidationListener(listener));
    }

    Color of(Role role) {
        return palette.colour(role.ordinal());
    }
}
