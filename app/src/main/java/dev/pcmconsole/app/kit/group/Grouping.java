package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One way to group a table. Each row is in exactly one group, so that no sum counts it twice: a job that waits in two
 * queues is in a group named after both.
 *
 * @param id names it in the remembered state
 * @param label what the menu calls it
 * @param key equal for the rows of one group, and null for those that have no such value
 * @param name of a row's group
 * @param order of the groups, by any one row of each
 * @param rest the name of the group of rows with no value
 */
public record Grouping<R>(
        String id,
        String label,
        Function<R, @Nullable String> key,
        Function<R, Shown> name,
        Comparator<R> order,
        String rest) {
    private static final List<String> FIELDS =
            List.of("tenant", "tenants", "user", "queue", "queues", "participant", "state", "health");

    /** One for each of the usual fields that the schema has. */
    public static <R extends Row> List<Grouping<R>> usual(Schema<R> schema, Texts texts) {
        return FIELDS.stream()
                .flatMap(name -> schema.find(name).stream())
                .map(field -> new Grouping<R>(
                        field.name(),
                        texts.field(schema, field.name()),
                        // The names of participants repeat.
                        field.name().equals("participant") ? Grouping::participantKey : field::plain,
                        row -> Shown.text(texts.formats().value(field, row)),
                        field.order(false),
                        texts.get("table.group.rest")))
                .toList();
    }

    private static @Nullable String participantKey(Row row) {
        ParticipantRef place = row.participant();
        return place == null ? row.participantName() : place.key();
    }
}
