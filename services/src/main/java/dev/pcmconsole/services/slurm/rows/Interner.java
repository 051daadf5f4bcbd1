package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.hostlist.Hostlist;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saves heap by keeping one copy of each value that the records of a reply repeat, such as users, times and host names. */
final class Interner {
    /** A few bytes of hostlist can stand for thousands of names, so one reply has a bound on them all. */
    private static final int MOST_NAMES_IN_A_REPLY = 1_000_000;

    private static final int MOST_NAMES_IN_A_LIST = 20_000;

    private final Map<Object, Object> values = new HashMap<>();
    private final Map<String, List<String>> hostlists = new HashMap<>();
    private int namesLeft = MOST_NAMES_IN_A_REPLY;

    String text(String text) {
        return requireNonNull(optional(text));
    }

    /** For strings, numbers and other values that equal only those of their own class. */
    @SuppressWarnings("unchecked")
    <V> @Nullable V optional(@Nullable V value) {
        return value == null ? null : (V) values.computeIfAbsent(value, Function.identity());
    }

    List<String> all(List<String> names) {
        return List.copyOf(names.stream().map(this::text).toList());
    }

    List<String> hosts(@Nullable String hostlist) {
        return hostlist == null ? List.of() : hostlists.computeIfAbsent(hostlist, this::expand);
    }

    private List<String> expand(String hostlist) {
        List<String> names = Hostlist.expand(hostlist, Math.min(namesLeft, MOST_NAMES_IN_A_LIST));
        namesLeft -= names.size();
        return all(names);
    }
}
