package dev.pcmconsole.services.kubernetes.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.source.Skipped;
import java.time.DateTimeException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one list, by name. One thread fills it, and any may read it. */
final class Store<T> {
    /** A cluster in trouble makes events without end. The newest are kept. */
    private static final int MOST_EVENTS = 10_000;

    private final Query<T> query;
    private final Map<String, T> records = new LinkedHashMap<>();
    private final Map<String, String> malformed = new LinkedHashMap<>();
    private @Nullable List<T> copy;

    Store(Query<T> query) {
        this.query = query;
    }

    /**
     * Adds or replaces an object, and tells whether its record changed. Most updates touch only fields that are not
     * kept.
     */
    synchronized boolean put(JsonNode object) {
        String key = keyOf(object);
        T fresh;
        try {
            if (key.endsWith("/")) {
                throw new IllegalArgumentException("metadata.name");
            }
            fresh = query.reader().apply(object);
        } catch (IllegalArgumentException | DateTimeException e) {
            remove(object);
            malformed.put(key, key + ": " + e.getMessage());
            return true;
        }
        if (fresh == null) {
            return remove(object);
        }
        malformed.remove(key);
        if (fresh.equals(records.get(key))) {
            return false;
        }
        records.put(key, fresh);
        if (query.kind() == ApiKind.EVENT && records.size() > MOST_EVENTS) {
            records.remove(records.keySet().iterator().next());
        }
        copy = null;
        return true;
    }

    synchronized boolean remove(JsonNode object) {
        String key = keyOf(object);
        boolean wasMalformed = malformed.remove(key) != null;
        if (records.remove(key) == null) {
            return wasMalformed;
        }
        copy = null;
        return true;
    }

    synchronized List<T> all() {
        if (copy == null) {
            copy = List.copyOf(records.values());
        }
        return copy;
    }

    synchronized Optional<Message> problem() {
        Skipped skipped = new Skipped(query.label());
        malformed.values().forEach(skipped::add);
        return skipped.problem();
    }

    private static String keyOf(JsonNode object) {
        JsonNode meta = object.path("metadata");
        return meta.path("namespace").asText() + "/" + meta.path("name").asText();
    }
}
