package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * One way to finish the field name or the value that ends at the caret of a filter.
 *
 * @param word the name or the value
 * @param rows how many rows have the value; 0 for a name
 * @param query the whole filter with the word put in, quoted if it needs that
 * @param caret where typing goes on in that filter
 */
public record Completion(String word, int rows, String query, int caret) {
    private static final int MOST = 12;

    /** Whether the word is a field's name, so that a value comes next. */
    public boolean isName() {
        return rows == 0;
    }

    /**
     * Words that start with what is typed come before those that only contain it, and common values before rare ones.
     * The rows are asked for only where a value is being typed.
     */
    public static <R extends Row> List<Completion> at(
            String query, int caret, Schema<R> schema, Supplier<List<R>> rows) {
        String before = query.substring(0, caret);
        String after = query.substring(caret);
        if (!after.isEmpty() && !Term.isSpace(after.charAt(0))) {
            return List.of();
        }
        Term.Unfinished last = Term.unfinished(before);
        String head = before.substring(0, last.start());
        if (last.operator().isEmpty()) {
            return schema.fields().stream()
                    .filter(field -> last.start() + last.typed().length() == caret
                            && Names.lower(field.name()).contains(Names.lower(last.typed())))
                    .sorted(Comparator.comparing(field -> !startsWith(field.name(), last.typed())))
                    .limit(MOST)
                    .map(field -> of(field.name(), 0, head + field.name() + (isOrdered(field) ? ">" : ":"), after))
                    .toList();
        }
        Field<R> field = schema.find(last.field()).orElse(null);
        if (field == null || isOrdered(field) || !last.operator().equals(":")) {
            return List.of();
        }
        List<Completion> found = values(field, last.typed(), rows.get()).entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<String, Integer> value) -> !startsWith(value.getKey(), last.typed()))
                        .thenComparing(Map.Entry::getValue, Comparator.reverseOrder())
                        .thenComparing(Map.Entry::getKey, Names::compare))
                .limit(MOST)
                .map(value -> of(value.getKey(), value.getValue(), head + Term.quote(value.getKey()), after))
                .toList();
        return found.size() == 1 && found.get(0).query().equalsIgnoreCase(query) ? List.of() : found;
    }

    private static <R> Map<String, Integer> values(Field<R> field, String typed, List<R> rows) {
        Glob glob = new Glob("*" + typed + "*");
        Map<String, Integer> counts = new HashMap<>();
        Predicate<String> count = value -> {
            if (!value.isBlank() && glob.test(value)) {
                counts.merge(value, 1, Integer::sum);
            }
            return false;
        };
        rows.forEach(row -> field.anyText(row, count));
        return counts;
    }

    private static Completion of(String word, int rows, String before, String after) {
        // A text field drops control characters, and a star matches them.
        String typed = before.replaceAll("\\p{Cntrl}", "*");
        return new Completion(word, rows, typed + after, typed.length());
    }

    private static boolean isOrdered(Field<?> field) {
        return field instanceof Field.Quantity || field instanceof Field.Time;
    }

    private static boolean startsWith(String word, String typed) {
        return word.regionMatches(true, 0, typed, 0, typed.length());
    }
}
