package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.ServingSchema;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.services.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The table of {@code get}. Its headings are the field names, which are also the words of a filter. */
final class RowTable<R extends Row> {
    private static final String STALE = "*";
    private static final String INFERRED = "~";

    private final Schema<R> schema;
    private final Terminal terminal;
    private final Formats formats;

    RowTable(Schema<R> schema, Terminal terminal) {
        this.schema = schema;
        this.terminal = terminal;
        formats = terminal.texts().formats();
    }

    void print(List<R> rows, Freshness freshness) {
        List<Field<R>> fields = fields(rows);
        List<Function<R, String>> columns = fields.stream().map(this::column).toList();
        TextTable table = new TextTable("", index -> fields.get(index) instanceof Field.Quantity);
        table.add(fields.stream().map(Field::name).toList());
        for (R row : rows) {
            List<String> cells = new ArrayList<>();
            columns.forEach(column -> cells.add(column.apply(row)));
            if (freshness.isStale(row)) {
                cells.set(0, STALE + cells.get(0));
            }
            table.add(cells);
        }
        table.print(terminal);
        if (rows.stream().anyMatch(freshness::isStale)) {
            terminal.line(Message.of("cli.get.stale", STALE));
        }
        if (fields.stream().anyMatch(field -> rows.stream().anyMatch(flag(field, "Inferred")))) {
            terminal.line(Message.of("cli.get.inferred", INFERRED));
        }
    }

    /** Serving jobs also show the figures of their requests, where any of them has one. */
    private List<Field<R>> fields(List<R> rows) {
        List<Field<R>> fields =
                new ArrayList<>(schema.brief().stream().map(schema::field).toList());
        if (schema.fleetKind() == RowKind.SERVING) {
            fields.addAll(
                    schema.brief().indexOf("address"),
                    ServingSchema.OF_REQUESTS.stream()
                            .map(schema::field)
                            .filter(field -> rows.stream().anyMatch(row -> field.plain(row) != null))
                            .toList());
        }
        return fields;
    }

    /** A value is qualified by its flags, so that {@code gpus} beside {@code gpusAtLeast} reads "≥8". */
    private Function<R, String> column(Field<R> field) {
        Predicate<R> inferred = flag(field, "Inferred");
        Predicate<R> atLeast = flag(field, "AtLeast");
        Optional<Field<R>> raw = field.name().equals("state") ? schema.find("rawState") : Optional.empty();
        return row -> {
            String value = raw.filter(any -> "unknown".equals(field.plain(row)))
                    .map(rawState -> rawState.plain(row))
                    .map(word -> terminal.texts().get("cli.get.rawState", formats.value(field, row), word))
                    .orElseGet(() -> formats.value(field, row));
            if (raw.isPresent() && row instanceof Node node && node.hasFaultyGpus()) {
                value += ", " + terminal.texts().get("nodes.faulty", requireNonNull(node.faultyGpus()));
            }
            return (inferred.test(row) ? INFERRED : "") + (atLeast.test(row) ? "≥" : "") + value;
        };
    }

    private Predicate<R> flag(Field<R> field, String suffix) {
        return schema.find(field.name() + suffix).orElse(null) instanceof Field.Flag<R> flag
                ? flag.value()
                : row -> false;
    }
}
