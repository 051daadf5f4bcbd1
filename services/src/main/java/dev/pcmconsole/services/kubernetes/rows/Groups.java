package dev.pcmconsole.services.kubernetes.rows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups records by a key that some of them lack, and finds those that have changed. */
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

    /** Where two lists of one length differ. An unchanged record is the same object, and so is not even read from memory. */
    static int[] differing(List<?> before, List<?> after) {
        Object[] old = before.toArray();
        Object[] fresh = after.toArray();
        IntStream.Builder positions = IntStream.builder();
        for (int i = 0; i < fresh.length; i++) {
            if (!Objects.equals(old[i], fresh[i])) {
                positions.add(i);
            }
        }
        return positions.build().toArray();
    }
}
