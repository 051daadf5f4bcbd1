package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import java.util.List;

/**
 * A short list with a title, as plain data.
 *
 * @param whenEmpty what stands in place of no lines
 * @param all the rows that the list was chosen from
 */
public record Ranking(String title, List<Line> lines, String whenEmpty, Link all) {
    /** {@code name} has the details as its aside. */
    public record Line(Shown name, String figure, Link link) {}
}
