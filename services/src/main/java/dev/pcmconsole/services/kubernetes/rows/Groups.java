package dev.pcmconsole.services.kubernetes.rows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Groups records by a key that some of them lack. */
final class Groups {
    private Groups() {}

    static <K, T> Map<K, List<T>> by(List<T> records, Function<T, @Nullable K> keyOf) {
        Map<K, List<T>> groups = new HashMap<>();
        for (T record : records) {
            K key = keyOf.apply(record);
            if (key != null) {
                groups.computeIfAbsent(key, unseen -> new ArrayList<>(2)).add(record);
            }
        }
        return groups;
    }
}
