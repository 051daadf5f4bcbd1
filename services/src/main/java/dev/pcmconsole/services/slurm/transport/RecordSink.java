package dev.pcmconsole.services.slurm.transport;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.trace.Expected;
import java.io.IOException;
import java.util.Locale;

/**
 * Takes records one at a time as they arrive, so that a list may be larger than the heap. A record has the shape of
 * Slurm's JSON, in any of its versions. A transport that gets plain text builds that shape itself.
 */
public interface RecordSink {
    RecordKind kind();

    /** Whether it reads this top-level field. A transport need not build the others. */
    default boolean wants(String field) {
        return true;
    }

    void take(ObjectNode record);

    /** For a report: the keys of Slurm's JSON that no release lacks, and beside them all that it wants. */
    default Expected expected() {
        String needed = switch (kind()) {
            case JOB -> "job_id name job_state|state partition user_name|user_id|user";
            case NODE -> "name state cpus real_memory";
            case PARTITION -> "name nodes";
            default -> "";
        };
        String list = kind().plural();
        return Expected.of(
                "meta? errors? warnings? %s|%s{%s}".formatted(list, list.toUpperCase(Locale.ROOT), needed),
                this::wants);
    }

    /** Takes the records of the JSON array at whose start the parser stands. One that is no object arrives empty. */
    default void takeAll(JsonParser parser, RecordCount count) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            count.add();
            ObjectNode record = Json.MAPPER.createObjectNode();
            if (parser.currentToken() == JsonToken.START_OBJECT) {
                for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                    parser.nextToken();
                    if (wants(field)) {
                        record.set(field, Json.tree(parser));
                    } else {
                        parser.skipChildren();
                    }
                }
            } else {
                parser.skipChildren();
            }
            take(record);
        }
    }
}
