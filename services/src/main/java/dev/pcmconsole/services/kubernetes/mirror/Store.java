package dev.pcmconsole.services.kubernetes.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.source.Skipped;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one list, by name. One thread fills it, and any may read it. */
final class Store<T> {
    /** A cluster in trouble makes events without end. The newest are kept. */
    private static final int MOST_EVENTS = 10_000;

    private static final class Slot<T> {
        T record;
        int position;

        Slot(T record) {
            this.record = record;
        }
    }

    private final Query<T> query;
    private final Map<String, Slot<T>> records = new LinkedHashMap<>();
    private final Map<String, String> malformed = new LinkedHashMap<>();
    /** The records in order, until one comes or goes. To copy this is far quicker than to walk the map. */
    private @Nullable List<T> ordered;

    private @Nullable List<T> copy;
    private String lastKey = "";

    Store(Query<T> query) {
        this.query = query;
    }

    /**
     * Adds or replaces an object, and tells whether its record changed. Most updates touch only fields that are not
     * kept.
     */
    synchronized boolean put(JsonNode object) {
        String key = keyOf(object);
        lastKey = key;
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
        Slot<T> slot = records.get(key);
        if (slot == null) {
            add(key, new Slot<>(fresh));
        } else if (fresh.equals(slot.record)) {
            return false;
        } else {
            slot.record = fresh;
            if (ordered != null) {
                ordered.set(slot.position, fresh);
            }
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
        ordered = null;
        copy = null;
        return true;
    }

    synchronized int size() {
        return records.size() + malformed.size();
    }

    /** The {@code namespace/name} of the object that came last. */
    synchronized String lastKey() {
        return lastKey;
    }

    synchronized List<T> all() {
        if (ordered == null) {
            ordered = new ArrayList<>(records.size());
            for (Slot<T> slot : records.values()) {
                slot.position = ordered.size();
                ordered.add(slot.record);
            }
        }
        if (copy == null) {
            copy = List.copyOf(ordered);
        }
        return copy;
    }

    synchronized Optional<Message> problem() {
        Skipped skipped = new Skipped(query.label());
        malformed.values().forEach(skipped::add);
        return skipped.problem();
    }

    private void add(String key, Slot<T> slot) {
        records.put(key, slot);
        if (query.kind() == ApiKind.EVENT && records.size() > MOST_EVENTS) {
            records.remove(records.keySet().iterator().next());
            ordered = null;
        } else if (ordered != null) {
            slot.position = ordered.size();
            ordered.add(slot.record);
        }
    }

    private static String keyOf(JsonNode object) {
        JsonNode meta = object.path("metadata");
        return meta.path("namespace").asText() + "/" + meta.path("name").asText();
    }
}
