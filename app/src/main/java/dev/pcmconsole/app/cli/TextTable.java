package dev.pcmconsole.app.cli;

import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lines of cells, printed in columns. */
final class TextTable {
    /**
     * The cap on a column's width, so that one very long name does not widen every line. The last column is never cut.
     */
    private static final int WIDEST = 64;

    private static final String GAP = "  ";

    private final String indent;
    private final IntPredicate rightAligned;
    private final List<List<String>> lines = new ArrayList<>();

    TextTable(String indent, IntPredicate rightAligned) {
        this.indent = indent;
        this.rightAligned = rightAligned;
    }

    static TextTable indented() {
        return new TextTable(GAP, column -> false);
    }

    void add(String... cells) {
        add(List.of(cells));
    }

    void add(List<String> cells) {
        lines.add(IntStream.range(0, cells.size())
                .mapToObj(i -> Printable.line(i == cells.size() - 1 ? cells.get(i) : Cells.clip(cells.get(i), WIDEST)))
                .toList());
    }

    void print(Terminal terminal) {
        int[] widths = new int[lines.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> cells : lines) {
            for (int i = 0; i < cells.size(); i++) {
                widths[i] = Math.max(widths[i], Math.min(WIDEST, Cells.width(cells.get(i))));
            }
        }
        for (List<String> cells : lines) {
            StringBuilder line = new StringBuilder(indent);
            for (int i = 0; i < cells.size(); i++) {
                String cell = cells.get(i);
                String padding = " ".repeat(Math.max(0, widths[i] - Cells.width(cell)));
                line.append(rightAligned.test(i) ? padding + cell : cell + padding)
                        .append(GAP);
            }
            terminal.line(line.toString().stripTrailing());
        }
    }
}
