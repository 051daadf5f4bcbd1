package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A figure that each group adds up over its rows.
 *
 * @param column sorting by the column of this id puts the groups in the order of this figure
 * @param value null where a row's share is unknown
 * @param atLeast the row's share is only a lower bound
 */
public record Total<R>(
        String column, String label, Unit unit, Function<R, @Nullable Number> value, Predicate<R> atLeast) {

    /** The number of rows. */
    public static <R extends Row> Total<R> count(Schema<R> schema, Texts texts) {
        RowKind kind = schema.fleetKind();
        return new Total<>(
                "",
                kind == null ? texts.get("table.group.rows") : texts.word(kind),
                Unit.COUNT,
                row -> 1,
                row -> false);
    }

    /** The number of rows, and the sums of these fields. */
    public static <R extends Row> List<Total<R>> of(Schema<R> schema, Texts texts, String... fields) {
        Stream<Total<R>> sums = Stream.of(fields)
                .map(name -> (Field.Quantity<R>) schema.field(name))
                .map(field -> new Total<R>(
                        field.name(), texts.field(schema, field.name()), field.unit(), field.value(), row -> false));
        return Stream.concat(Stream.of(count(schema, texts)), sums).toList();
    }
}
