package dev.pcmconsole.services.trace;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all the values at one place of a reply have in common: their types, lengths and keys. */
final class Shape {
    private static final int MOST_WORDS = 40;
    private static final Pattern FORMS = Pattern.compile(
            "(?<digits>\\d+)|(?<decimal>-?\\d+\\.\\d+)|\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(?<zone>Z|[+-]\\d\\d:\\d\\d)?");

    /** By the key as it may be shown. All the hidden keys share one. */
    final Map<String, Shape> members = new LinkedHashMap<>();

    @Nullable
    Shape element;

    long values;
    long objects;

    private final Map<String, Range> sizes = new TreeMap<>();
    private final Set<String> words = new TreeSet<>();

    void add(String type) {
        sizes.computeIfAbsent(type, any -> new Range());
    }

    void add(String type, long size) {
        sizes.computeIfAbsent(type, any -> new Range()).add(size);
    }

    void addText(String text) {
        Matcher form = FORMS.matcher(text);
        if (text.isEmpty()) {
            add("empty text");
        } else if (!form.matches()) {
            add("text", text.length());
        } else if (form.group("digits") != null) {
            add("digits as text", text.length());
        } else if (form.group("decimal") != null) {
            add("decimal as text");
        } else {
            add(form.group("zone") == null ? "time without zone" : "time with zone");
        }
    }

    void addWord(String word) {
        if (words.size() < MOST_WORDS && !word.isEmpty()) {
            words.add(word);
        }
    }

    /** Such as {@code null | text(5..9) = Failed, Running}. */
    String describe(Set<String> names) {
        String types = sizes.entrySet().stream()
                .map(type -> type.getKey() + (type.getValue().isEmpty() ? "" : "(" + type.getValue() + ")"))
                .collect(Collectors.joining(" | "));
        return words.isEmpty()
                ? types
                : words.stream()
                        .map(word -> Words.unlessNaming(word, names))
                        .distinct()
                        .collect(Collectors.joining(", ", types + " = ", ""));
    }
}
