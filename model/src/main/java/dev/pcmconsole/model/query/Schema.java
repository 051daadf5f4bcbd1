package dev.pcmconsole.model.query;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one kind of row. Their names are a public contract.
 *
 * @param name of the table, in remembered state and in the names of exports
 * @param fleetKind null for rows that are not in the fleet, such as those of the audit log
 * @param brief the names of the fields that a terminal's table shows
 * @param rules by their names, in lower case
 */
public record Schema<R extends Row>(
        String name,
        @Nullable RowKind fleetKind,
        Function<Fleet, List<R>> rows,
        List<Field<R>> fields,
        List<String> brief,
        Map<String, Rule<R>> rules) {

    public static final String PARTICIPANT_KEY = "participantKey";
    static final String SOURCES = "sources";

    public RowKind kind() {
        return requireNonNull(fleetKind, name);
    }

    public List<SourceStatus> sourcesIn(Fleet fleet) {
        return fleetKind == null ? List.of() : fleet.sourcesOf(fleetKind);
    }

    public Optional<Field<R>> find(String wanted) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    public Field<R> field(String wanted) {
        return find(wanted).orElseThrow(() -> new IllegalArgumentException(name + " have no field " + wanted));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** A field that holds a message is empty in it, since a message needs a language. */
    public static Schema<?> of(RowKind kind) {
        return of(kind, message -> "");
    }

    /** The one list of what each kind of row is. {@code words} gives the text of a field that holds a message. */
    public static Schema<?> of(RowKind kind, Function<Message, String> words) {
        return switch (kind) {
            case PARTICIPANTS -> SiteSchemas.PARTICIPANTS;
            case TENANTS -> SiteSchemas.TENANTS;
            case QUEUES -> SiteSchemas.QUEUES;
            case NODES -> SiteSchemas.NODES;
            case TASKS -> WorkSchemas.tasks(words);
            case SERVING -> ServingSchema.SERVING;
            case GPUS -> WorkSchemas.GPUS;
            case WORKERS -> WorkerSchema.WORKERS;
            case ADAPTERS -> SiteSchemas.ADAPTERS;
            case QUOTAS -> QuotaSchemas.QUOTAS;
            case RESERVATIONS -> QuotaSchemas.RESERVATIONS;
            case ALERTS -> WatchSchemas.alerts(words);
        };
    }
}
