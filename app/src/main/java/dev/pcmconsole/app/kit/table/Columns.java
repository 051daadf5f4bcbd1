package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Declares a table's columns. Every field of the schema that is not declared is offered too, hidden at first. */
public final class Columns<R extends Row> {
    private static final double TEXT_WIDTH = 150;
    private static final double NUMBER_WIDTH = 120;

    private final Schema<R> schema;
    private final Formats formats;
    private final Map<String, Column<R>> columns = new LinkedHashMap<>();
    private List<String> foremost = List.of();

    public Columns(Schema<R> schema, Texts texts) {
        this.schema = schema;
        formats = texts.formats();
    }

    /** A field, shown as its type suggests. */
    public Columns<R> field(String name, double width) {
        return put(plain(schema.field(name), width, true));
    }

    /** A field shown in its own way, from the left. */
    public Columns<R> field(String name, double width, Function<R, Shown> content) {
        return put(new Column<>(name, width, false, true, 0, false, content, schema.field(name)::order));
    }

    /** A field shown in its own way, from the right. */
    public Columns<R> figure(String name, double width, Function<R, Shown> content) {
        return put(new Column<>(name, width, true, true, 0, false, content, schema.field(name)::order));
    }

    /** A bar that is sorted by how full it is. */
    public Columns<R> share(String name, double width, Function<R, Shown> content, Function<R, Pool> pool) {
        Field<R> fullness = new Field.Quantity<>(name, Unit.PERCENT, row -> {
            Long total = pool.apply(row).total();
            Long used = pool.apply(row).used();
            return total == null || used == null || total == 0 ? null : (double) used / total;
        });
        return put(new Column<>(name, width, false, true, 0, false, content, fullness::order));
    }

    /** A value that the schema does not have. */
    public Columns<R> derived(Field<R> field, double width) {
        return put(plain(field, width, true));
    }

    /** The same, shown in its own way. It is drawn again every second, since it can change while its row does not. */
    public Columns<R> derived(Field<R> field, double width, Function<R, Shown> content) {
        return put(new Column<>(field.name(), width, false, true, 0, true, content, field::order));
    }

    public Columns<R> age(String name, double width) {
        Field.Time<R> time = (Field.Time<R>) schema.field(name);
        return put(new Column<>(
                name,
                width,
                true,
                true,
                0,
                true,
                row -> Shown.text(formats.ago(time.value().apply(row))),
                time::order));
    }

    /**
     * The columns to keep longest as the table narrows, the most important first. The others follow from left to right.
     */
    public Columns<R> priority(String... names) {
        foremost = List.of(names);
        return this;
    }

    public List<Column<R>> build() {
        for (Field<R> field : schema.fields()) {
            if (!(field instanceof Field.Flag) && !field.name().equals(Schema.PARTICIPANT_KEY)) {
                columns.putIfAbsent(
                        field.name(), plain(field, field instanceof Field.Quantity ? NUMBER_WIDTH : TEXT_WIDTH, false));
            }
        }
        if (!columns.keySet().containsAll(foremost)) {
            throw new IllegalArgumentException(schema.name() + " lack a column of " + foremost);
        }
        List<String> ranked =
                Stream.concat(foremost.stream(), columns.keySet().stream()).toList();
        return columns.values().stream()
                .map(column -> column.withPriority(ranked.indexOf(column.id())))
                .toList();
    }

    private Column<R> plain(Field<R> field, double width, boolean visible) {
        return new Column<>(
                field.name(),
                width,
                field instanceof Field.Quantity,
                visible,
                0,
                false,
                row -> Shown.text(formats.value(field, row)),
                field::order);
    }

    private Columns<R> put(Column<R> column) {
        columns.put(column.id(), column);
        return this;
    }
}
