package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.services.state.TableState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Decides which columns have room in a table, and how wide each is.
 *
 * @param saved the operator's own choices
 */
record ColumnFit<R>(List<Column<R>> columns, TableState saved, ColumnSurvey survey) {
    /** A column up to this width holds one word or figure, and is never shrunk. */
    private static final double SNUG = 112;

    /** A column from this width holds a sentence or a list, and can lose more. */
    private static final double PROSE = 220;

    /** So many columns may share a narrow table even if that cuts some of their text. */
    private static final int CROWDED = 7;

    /** The columns that are not hidden, whether or not they have room. */
    List<Column<R>> wanted() {
        return columns.stream()
                .filter(column -> saved.shown().getOrDefault(column.id(), column.visible()))
                .toList();
    }

    /**
     * The most important column and those that the operator switched on are always among them. The others follow for as
     * long as there is room: the sorted one, then by how much they tell, then by priority. A late or uninformative one
     * does not come in at the cost of the others' text.
     */
    List<Column<R>> kept(double room) {
        List<Column<R>> wanted = wanted();
        int first = wanted.stream().mapToInt(Column::priority).min().orElse(0);
        Predicate<Column<R>> stays =
                column -> column.priority() == first || saved.shown().containsKey(column.id());
        List<Column<R>> kept = new ArrayList<>(wanted.stream().filter(stays).toList());
        double left = room - kept.stream().mapToDouble(this::least).sum();
        List<Column<R>> others = wanted.stream()
                .filter(stays.negate())
                .sorted(Comparator.comparing((Column<R> column) -> !column.id().equals(saved.sort()))
                        .thenComparing(column -> survey.of(column).content(), Comparator.reverseOrder())
                        .thenComparingInt(Column::priority))
                .toList();
        for (Column<R> column : others) {
            left -= least(column);
            boolean essential = column.id().equals(saved.sort())
                    || (kept.size() < CROWDED && survey.of(column).content() == ColumnSurvey.Content.VARIED);
            if (left < (essential ? 0 : kept.stream().mapToDouble(this::comfort).sum())) {
                break;
            }
            kept.add(column);
        }
        return kept;
    }

    /**
     * Each column starts at its least width. Spare room goes first to those whose text would be cut, and then to all.
     * One that was sized by hand keeps its width.
     */
    Map<String, Double> widths(List<Column<R>> kept, double room) {
        Map<String, Double> widths = new HashMap<>();
        kept.forEach(column -> widths.put(column.id(), Math.min(least(column), Math.max(SNUG, room))));
        List<Column<R>> free = kept.stream()
                .filter(column -> !saved.widths().containsKey(column.id()))
                .toList();
        double spare =
                room - widths.values().stream().mapToDouble(Double::doubleValue).sum();
        // Equal shares, the smallest need first, so that one very long text does not take it all.
        List<Column<R>> byLack =
                free.stream().sorted(Comparator.comparingDouble(this::lack)).toList();
        for (int i = 0; i < byLack.size() && spare > 0; i++) {
            double share = Math.min(lack(byLack.get(i)), spare / (byLack.size() - i));
            widths.merge(byLack.get(i).id(), share, Double::sum);
            spare -= share;
        }
        double scale =
                Math.max(0, spare) / free.stream().mapToDouble(Column::width).sum();
        free.forEach(column -> widths.merge(column.id(), scale * column.width(), Double::sum));
        return widths;
    }

    /** What a column should have beyond its least width. One very long text does not claim the whole table. */
    private double comfort(Column<R> column) {
        return saved.widths().containsKey(column.id()) ? 0 : Math.min(lack(column), 0.3 * column.width());
    }

    private double lack(Column<R> column) {
        return Math.max(0, (column.visible() ? survey.of(column).width() : column.width()) - least(column));
    }

    private double least(Column<R> column) {
        double width = column.width();
        return saved.widths()
                .getOrDefault(column.id(), Math.max(Math.min(width, SNUG), width * (width < PROSE ? 0.85 : 0.7)));
    }
}
