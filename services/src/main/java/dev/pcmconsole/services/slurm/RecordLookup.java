package dev.pcmconsole.services.slurm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches the whole record of one job, node or partition. */
final class RecordLookup implements Records {
    private static final Map<RowKind, Route> ROUTES = Map.of(
            RowKind.TASKS, new Route("job", "job_id", SlurmError.UNKNOWN_JOB, id -> Message.of("slurm.jobGone", id)),
            RowKind.NODES,
                    new Route("node", "name", SlurmError.UNKNOWN_NODE, name -> Message.of("slurm.nodeGone", name)),
            RowKind.QUEUES,
                    new Route(
                            "partition",
                            "name",
                            SlurmError.UNKNOWN_PARTITION,
                            name -> Message.of("slurm.partitionGone", name)));

    private final Route route;
    private final String ref;
    private @Nullable ObjectNode found;

    private record Route(String path, String idField, long unknownCode, Function<String, Message> gone) {}

    private RecordLookup(Route route, String ref) {
        this.route = route;
        this.ref = ref;
    }

    static boolean covers(RowKind kind) {
        return ROUTES.containsKey(kind);
    }

    /** A job is asked for by its plain id, since Slurm refuses {@code 8_7} for a task that still waits. */
    static List<Fact> fetch(SlurmApi api, RowKind kind, String ref) throws SourceException {
        Route route = ROUTES.get(kind);
        if (route == null) {
            return List.of();
        }
        RecordLookup lookup = new RecordLookup(route, ref);
        Answer answer = api.get(lookup, route.path(), ref);
        if (answer.succeeded() && lookup.found != null) {
            return facts(lookup.found);
        }
        // Later releases report an unknown node with status 200 and an error that has no code.
        boolean unknown = answer.hasError(route.unknownCode())
                || (answer.statusOk() && (answer.hasError(0) || (answer.succeeded() && answer.listed())));
        throw unknown ? SourceException.error(route.gone().apply(ref)) : api.explain(answer);
    }

    @Override
    public String list() {
        return route.path() + "s";
    }

    /** An array's id brings the records of all its tasks, of which one has that id. */
    @Override
    public void take(JsonParser parser) throws IOException {
        JsonNode value = parser.readValueAsTree();
        if (value instanceof ObjectNode object
                && object.path(route.idField()).asText().equals(ref)) {
            found = object;
        }
    }

    private static List<Fact> facts(ObjectNode record) {
        // It has a fact for every core, which must not crowd out the rest.
        JsonNode cores = record.remove("job_resources");
        if (cores != null) {
            record.set("job_resources", cores);
        }
        return Json.facts(plain(record));
    }

    /** Unwraps numbers, and drops those that are unset. */
    private static JsonNode plain(JsonNode value) {
        if (Fields.isWrapper(value)) {
            if (value.path("infinite").asBoolean()) {
                return TextNode.valueOf("INFINITE");
            }
            return value.path("set").asBoolean() ? value.path("number") : NullNode.getInstance();
        }
        if (value.isIntegralNumber() && value.asLong() == Fields.NO_VALUE) {
            return NullNode.getInstance();
        }
        if (value.isObject()) {
            value.properties().forEach(field -> field.setValue(plain(field.getValue())));
        }
        return value;
    }
}
