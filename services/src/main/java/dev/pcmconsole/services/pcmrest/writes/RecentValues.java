package dev.pcmconsole.services.pcmrest.writes;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Remembers a value for each of the latest few keys. */
final class RecentValues<K, V> {
    private static final int MOST = 64;

    private final Map<K, V> values = new LinkedHashMap<>();

    synchronized void put(K key, V value) {
        values.remove(key);
        values.put(key, value);
        if (values.size() > MOST) {
            values.remove(values.keySet().iterator().next());
        }
    }

    synchronized Optional<V> get(K key) {
        return Optional.ofNullable(values.get(key));
    }
}
