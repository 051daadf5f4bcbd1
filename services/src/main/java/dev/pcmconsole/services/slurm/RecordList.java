package dev.pcmconsole.services.slurm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Skipped;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns a list into rows as it streams by. Of each record, only the fields that the mapper needs are built. */
final class RecordList<T> implements Records {
    private final String list;
    private final Set<String> wanted;
    private final Mapper<T> mapper;
    private final Function<T, String> key;
    private final Map<String, T> rows = new LinkedHashMap<>();
    private final Skipped skipped;

    interface Mapper<T> {
        T map(Fields fields) throws Malformed;
    }

    /** The wanted fields are separated by commas. */
    RecordList(String list, String wanted, Mapper<T> mapper, Function<T, String> key) {
        this.list = list;
        this.wanted = Set.of(wanted.strip().split(",\\s*", -1));
        this.mapper = mapper;
        this.key = key;
        this.skipped = new Skipped(list);
    }

    @Override
    public String list() {
        return list;
    }

    @Override
    public void take(JsonParser parser) throws IOException {
        try {
            T row = mapper.map(new Fields(wantedFields(parser), wanted));
            if (rows.putIfAbsent(key.apply(row), row) != null) {
                skipped.repeated(key.apply(row));
            }
        } catch (Malformed malformed) {
            skipped.add(malformed.field());
        }
    }

    List<T> rows() {
        return List.copyOf(rows.values());
    }

    Optional<Message> problem() {
        return skipped.problem();
    }

    private JsonNode wantedFields(JsonParser parser) throws IOException {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return fields;
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            if (wanted.contains(name)) {
                fields.set(name, parser.readValueAsTree());
            } else {
                parser.skipChildren();
            }
        }
        return fields;
    }
}
