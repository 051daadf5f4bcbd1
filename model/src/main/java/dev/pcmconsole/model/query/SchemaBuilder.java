package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Pool;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Declares a schema, a line to a field. Every schema ends with the sources that reported the row. */
final class SchemaBuilder<R extends Row> {
    private final List<Field<R>> fields = new ArrayList<>();

    private final Map<String, Rule<R>> rules = new HashMap<>();

    SchemaBuilder<R> rule(String name, Rule<R> rule) {
        rules.put(name, rule);
        return this;
    }

    SchemaBuilder<R> add(Field<R> field) {
        fields.add(field);
        return this;
    }

    SchemaBuilder<R> text(String name, Function<R, @Nullable String> value) {
        return add(new Field.Text<>(name, value));
    }

    <E extends Enum<E>> SchemaBuilder<R> choice(String name, Class<E> type, Function<R, E> value) {
        return add(new Field.Choice<>(name, type, value));
    }

    SchemaBuilder<R> flag(String name, Predicate<R> value) {
        return add(new Field.Flag<>(name, value));
    }

    SchemaBuilder<R> count(String name, Function<R, @Nullable Number> value) {
        return number(name, Unit.COUNT, value);
    }

    SchemaBuilder<R> number(String name, Unit unit, Function<R, @Nullable Number> value) {
        return add(new Field.Quantity<>(name, unit, value));
    }

    SchemaBuilder<R> time(String name, Function<R, @Nullable Instant> value) {
        return add(new Field.Time<>(name, value));
    }

    SchemaBuilder<R> many(String name, Function<R, List<String>> value) {
        return add(new Field.Many<>(name, value));
    }

    /** The name is for people, and the key tells namesakes apart. */
    SchemaBuilder<R> participant() {
        return text("participant", Row::participantName).text(Schema.PARTICIPANT_KEY, row -> {
            ParticipantRef place = row.participant();
            return place == null ? null : place.key();
        });
    }

    SchemaBuilder<R> pool(String prefix, Function<R, Pool> pool) {
        return count(prefix + "Total", row -> pool.apply(row).total())
                .count(prefix + "Used", row -> pool.apply(row).used())
                .count(prefix + "Free", row -> pool.apply(row).free());
    }

    Schema<R> build(RowKind kind, Function<Fleet, List<R>> rows, String brief) {
        many(Schema.SOURCES, row -> row.origins().stream().map(Origin::source).toList());
        return new Schema<>(kind, rows, List.copyOf(fields), List.of(brief.split(" ")), Map.copyOf(rules));
    }
}
