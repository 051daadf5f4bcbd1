package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a table's rows hold in each column, which decides the columns that give way first and those that get spare room.
 * It looks at the rows before any filter, and a finding only ever rises, so that columns do not come and go as a filter
 * is typed or as rounds come in.
 */
record ColumnSurvey(Map<String, Finding> findings) {
    static final ColumnSurvey NONE = new ColumnSurvey(Map.of());

    private static final int MEASURED_ROWS = 400;
    private static final double WIDTH_STEP = 16;
    private static final double PADDING = 20;
    private static final double MARK = 16;
    private static final double BAR = 60;
    private static final double LETTER = 7;
    private static final double WIDE_LETTER = 13;
    private static final int FIRST_WIDE_LETTER = 0x2E80;

    /** How much a column tells, from least to most. */
    enum Content {
        EMPTY,
        SAME,
        VARIED
    }

    /** {@code width} is an estimate of what its longer values need. */
    record Finding(Content content, double width) {}

    /** Until there are rows, all columns count the same. */
    Finding of(Column<?> column) {
        return findings.getOrDefault(column.id(), new Finding(Content.EMPTY, 0));
    }

    /** May visit every row, so it belongs off the FX thread. {@code surveyed} are the rows that this one has seen last. */
    <R> ColumnSurvey next(List<Column<R>> columns, List<R> rows, List<R> surveyed) {
        if (rows.isEmpty()) {
            return this;
        }
        List<R> telling = changedAndOneOther(rows, surveyed);
        Map<String, Finding> next = new HashMap<>();
        for (Column<R> column : columns) {
            if (column.visible()) {
                Finding before = of(column);
                Content content = before.content() == Content.VARIED
                        ? Content.VARIED
                        : Collections.max(List.of(before.content(), content(column, column.ticks() ? rows : telling)));
                next.put(column.id(), new Finding(content, Math.max(before.width(), width(column, rows))));
            }
        }
        return new ColumnSurvey(next);
    }

    /** Where all rows were alike, one that has not changed stands for the rest of those. */
    @SuppressWarnings("ReferenceEquality")
    private static <R> List<R> changedAndOneOther(List<R> rows, List<R> surveyed) {
        List<R> telling = new ArrayList<>();
        boolean hasOther = false;
        for (int i = 0; i < rows.size(); i++) {
            boolean unchanged = i < surveyed.size() && rows.get(i) == surveyed.get(i);
            if (!unchanged || !hasOther) {
                telling.add(rows.get(i));
            }
            hasOther |= unchanged;
        }
        return telling;
    }

    private static <R> Content content(Column<R> column, List<R> rows) {
        Shown first = column.content().apply(rows.get(0));
        // Trouble is worth its column even when every row has it.
        if (first.mark() == Mark.BAD || first.mark() == Mark.WARNING) {
            return Content.VARIED;
        }
        for (R row : rows) {
            Shown other = column.content().apply(row);
            if (!other.text().equals(first.text()) || !other.aside().equals(first.aside())) {
                return Content.VARIED;
            }
        }
        return first.unknown() || first.text().isEmpty() ? Content.EMPTY : Content.SAME;
    }

    private static <R> double width(Column<R> column, List<R> rows) {
        double widest = 0;
        for (int index = 0; index < rows.size(); index += 1 + rows.size() / MEASURED_ROWS) {
            Shown shown = column.content().apply(rows.get(index));
            double text = shown.asText()
                    .chars()
                    .mapToDouble(letter -> letter < FIRST_WIDE_LETTER ? LETTER : WIDE_LETTER)
                    .sum();
            widest = Math.max(widest, text + (shown.mark() == null ? 0 : MARK) + (shown.hasBar() ? BAR : 0));
        }
        return Math.ceil((widest + PADDING) / WIDTH_STEP) * WIDTH_STEP;
    }
}
