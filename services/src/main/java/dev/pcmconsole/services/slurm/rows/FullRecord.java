package dev.pcmconsole.services.slurm.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches the whole record of one job, node or partition. */
public final class FullRecord implements RecordSink {
    private static final Map<RowKind, Lookup> LOOKUPS = Map.of(
            RowKind.TASKS, new Lookup(RecordKind.JOB, "job_id", id -> Message.of("slurm.jobGone", id)),
            RowKind.NODES, new Lookup(RecordKind.NODE, "name", name -> Message.of("slurm.nodeGone", name)),
            RowKind.QUEUES, new Lookup(RecordKind.PARTITION, "name", name -> Message.of("slurm.partitionGone", name)));

    private final Lookup lookup;
    private final String ref;
    private @Nullable ObjectNode found;

    private record Lookup(RecordKind kind, String idField, Function<String, Message> gone) {}

    private FullRecord(Lookup lookup, String ref) {
        this.lookup = lookup;
        this.ref = ref;
    }

    public static boolean covers(RowKind kind) {
        return LOOKUPS.containsKey(kind);
    }

    /** A job is asked for by its plain id, since Slurm refuses {@code 8_7} for a task that still waits. */
    public static List<Fact> fetch(Transport transport, RowKind kind, String ref) throws SourceException {
        Lookup lookup = LOOKUPS.get(kind);
        if (lookup == null) {
            return List.of();
        }
        FullRecord sink = new FullRecord(lookup, ref);
        if (!transport.readOne(sink, ref) || sink.found == null) {
            throw SourceException.error(lookup.gone().apply(ref));
        }
        return facts(sink.found);
    }

    @Override
    public RecordKind kind() {
        return lookup.kind();
    }

    /** An array's id brings the records of all its tasks, of which one has that id. */
    @Override
    public void take(ObjectNode record) {
        if (record.path(lookup.idField()).asText().equals(ref)) {
            found = record;
        }
    }

    private static List<Fact> facts(ObjectNode record) {
        // This field has an entry for every core. It goes last, so that the limit on facts cuts it and not the rest.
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
