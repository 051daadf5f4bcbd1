package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The fields of one kind of row. Their names are a public contract.
 *
 * @param brief the names of those that fit a terminal
 * @param rules by their names, in lower case
 */
public record Schema<R extends Row>(
        RowKind kind,
        Function<Fleet, List<R>> rows,
        List<Field<R>> fields,
        List<String> brief,
        Map<String, Rule<R>> rules) {

    public static final String PARTICIPANT_KEY = "participantKey";
    static final String SOURCES = "sources";

    public Optional<Field<R>> find(String name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public Field<R> field(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException(kind + " have no field " + name));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public static Schema<?> of(RowKind kind) {
        return switch (kind) {
            case PARTICIPANTS -> SiteSchemas.PARTICIPANTS;
            case TENANTS -> SiteSchemas.TENANTS;
            case QUEUES -> SiteSchemas.QUEUES;
            case NODES -> SiteSchemas.NODES;
            case TASKS -> WorkSchemas.TASKS;
            case SERVING -> ServingSchema.SERVING;
            case GPUS -> WorkSchemas.GPUS;
            case WORKERS -> WorkerSchema.WORKERS;
        };
    }
}
