package dev.pcmconsole.model;

import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.ServingSchema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.query.WorkerSchema;
import java.util.function.Function;

/** The kinds of row: one table in the window and one KIND of {@code get} each. A constant names the kind's schema. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
public enum RowKind {
    PARTICIPANTS(words -> SiteSchemas.PARTICIPANTS),
    TENANTS(words -> SiteSchemas.TENANTS),
    QUEUES(words -> SiteSchemas.QUEUES),
    NODES(words -> SiteSchemas.NODES),
    TASKS(words -> WorkSchemas.TASKS),
    SERVING(words -> ServingSchema.SERVING),
    GPUS(words -> WorkSchemas.GPUS),
    WORKERS(words -> WorkerSchema.WORKERS),
    ALERTS(WatchSchemas::alerts);

    /** A function, because each schema names its kind in turn and so cannot be made before it. */
    private final Function<Function<Message, String>, Schema<?>> schema;

    RowKind(Function<Function<Message, String>, Schema<?>> schema) {
        this.schema = schema;
    }

    /** Its fields, and where a fleet keeps its rows. {@code words} gives the text of a field that holds a message. */
    public Schema<?> schema(Function<Message, String> words) {
        return schema.apply(words);
    }
}
