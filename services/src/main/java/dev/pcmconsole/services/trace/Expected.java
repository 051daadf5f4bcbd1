package dev.pcmconsole.services.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the console reads in a reply, written as {@code id name? msg|message status{phase ...}}. A key with
 * {@code ?} may be absent, and of those joined by {@code |} one will do. Braces hold the keys of an object, or of the
 * objects of a list. Keys below one without braces, or beside {@code ...}, are not judged.
 */
public final class Expected {
    public static final Expected ANYTHING = new Expected(Map.of(), List.of(), any -> true, null);

    private static final Pattern TOKEN = Pattern.compile("[{}]|[^\\s{}]+");

    private final Map<String, Expected> keys;
    private final List<List<String>> needed;
    private final Predicate<String> alsoKnown;
    private final @Nullable Expected envelope;

    private Expected(
            Map<String, Expected> keys,
            List<List<String>> needed,
            Predicate<String> alsoKnown,
            @Nullable Expected envelope) {
        this.keys = keys;
        this.needed = needed;
        this.alsoKnown = alsoKnown;
        this.envelope = envelope;
    }

    public static Expected of(String keys) {
        return of(keys, any -> false);
    }

    /** {@code alsoKnown} accepts further keys, at any depth, that are read where they are present. */
    public static Expected of(String keys, Predicate<String> alsoKnown) {
        return parse(
                TOKEN.matcher(keys).results().map(MatchResult::group).collect(Collectors.toCollection(ArrayDeque::new)),
                alsoKnown);
    }

    /** The same keys, which may stand beside those of an envelope, or under its {@code data}. */
    public Expected within(Expected outer) {
        return new Expected(keys, needed, alsoKnown, outer);
    }

    /** What is expected of an object that has these keys. */
    Expected given(Set<String> present) {
        if (envelope == null) {
            return this;
        }
        Map<String, Expected> all = new HashMap<>(envelope.keys);
        if (present.contains("data")) {
            all.put("data", this);
            return new Expected(all, List.of(), envelope.alsoKnown, null);
        }
        all.putAll(keys);
        return new Expected(all, needed, alsoKnown, null);
    }

    Expected below(String key) {
        return keys.getOrDefault(key, ANYTHING);
    }

    boolean knows(String key) {
        return keys.containsKey(key) || alsoKnown.test(key);
    }

    /** Whether the key is written here at any depth, and so is no word of the server's choosing. */
    boolean names(String key) {
        return keys.containsKey(key)
                || keys.values().stream().anyMatch(inner -> inner.names(key))
                || (envelope != null && envelope.names(key));
    }

    List<String> missingFrom(Set<String> present) {
        return needed.stream()
                .filter(names -> Collections.disjoint(names, present))
                .map(names -> String.join("|", names))
                .toList();
    }

    private static Expected parse(Deque<String> tokens, Predicate<String> alsoKnown) {
        Map<String, Expected> keys = new HashMap<>();
        List<List<String>> needed = new ArrayList<>();
        boolean open = false;
        for (String token = tokens.poll(); token != null && !token.equals("}"); token = tokens.poll()) {
            if (token.equals("...")) {
                open = true;
                continue;
            }
            List<String> names = List.of(token.replace("?", "").split("\\|", -1));
            boolean nested = "{".equals(tokens.peek());
            if (nested) {
                tokens.remove();
            }
            Expected inner = nested ? parse(tokens, alsoKnown) : ANYTHING;
            names.forEach(name -> keys.put(name, inner));
            if (!token.endsWith("?")) {
                needed.add(names);
            }
        }
        return new Expected(keys, needed, open ? any -> true : alsoKnown, null);
    }
}
