package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Shown;
import java.util.List;

/**
 * All that a detail pane says of one row, as plain data.
 *
 * @param callouts what stands out, in boxes above the rest
 */
public record Detail(String title, Shown status, List<Callout> callouts, List<Line> lines) {
    /**
     * One box.
     *
     * @param note a muted last line
     * @param remark a person wrote it, so it keeps its lines and does not have the colour of trouble
     */
    public record Callout(String heading, String text, String note, boolean remark) {}

    /** A label with its value, or the heading of a section with a note at its right. */
    public record Line(Style style, Shown label, Shown value) {}

    public enum Style {
        FACT,
        HEADING,
        /** One of a list of related rows: its name is the label. */
        ITEM
    }
}
