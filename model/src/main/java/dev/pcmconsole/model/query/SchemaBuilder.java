package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Names;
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

/** Declares a schema, a line to a field. Every schema of the fleet ends with the sources that reported the row. */
public final class SchemaBuilder<R extends Row> {
    private final List<Field<R>> fields = new ArrayList<>();

    private final Map<String, Rule<R>> rules = new HashMap<>();

    public SchemaBuilder<R> rule(String name, Rule<R> rule) {
        rules.put(name, rule);
        return this;
    }

    public SchemaBuilder<R> add(Field<R> field) {
        fields.add(field);
        return this;
    }

    public SchemaBuilder<R> text(String name, Function<R, @Nullable String> value) {
        return add(new Field.Text<>(name, value));
    }

    public <E extends Enum<E>> SchemaBuilder<R> choice(String name, Class<E> type, Function<R, E> value) {
        return add(new Field.Choice<>(name, type, value));
    }

    public SchemaBuilder<R> flag(String name, Predicate<R> value) {
        return add(new Field.Flag<>(name, value));
    }

    public SchemaBuilder<R> count(String name, Function<R, @Nullable Number> value) {
        return number(name, Unit.COUNT, value);
    }

    public SchemaBuilder<R> number(String name, Unit unit, Function<R, @Nullable Number> value) {
        return add(new Field.Quantity<>(name, unit, value));
    }

    public SchemaBuilder<R> time(String name, Function<R, @Nullable Instant> value) {
        return add(new Field.Time<>(name, value));
    }

    public SchemaBuilder<R> many(String name, Function<R, List<String>> value) {
        return add(new Field.Many<>(name, value));
    }

    /** The name is for people, and the key tells apart participants that share it. */
    public SchemaBuilder<R> participant() {
        return text("participant", Row::participantName).text(Schema.PARTICIPANT_KEY, row -> {
            ParticipantRef place = row.participant();
            return place == null ? null : place.key();
        });
    }

    public SchemaBuilder<R> pool(String prefix, Function<R, Pool> pool) {
        return count(prefix + "Total", row -> pool.apply(row).total())
                .count(prefix + "Used", row -> pool.apply(row).used())
                .count(prefix + "Free", row -> pool.apply(row).free());
    }

    public Schema<R> build(RowKind kind, Function<Fleet, List<R>> rows, String brief) {
        many(Schema.SOURCES, row -> row.origins().stream().map(Origin::source).toList());
        return new Schema<>(
                Names.of(kind), kind, rows, List.copyOf(fields), List.of(brief.split(" ")), Map.copyOf(rules));
    }

    /** For rows that are not in the fleet. The name is also that of the bundle with the headings. */
    public Schema<R> buildApart(String name) {
        return new Schema<>(name, null, fleet -> List.of(), List.copyOf(fields), List.of(), Map.copyOf(rules));
    }
}
