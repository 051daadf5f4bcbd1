package dev.pcmconsole.model.action;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lines such as {@code cn[01-04] os=Rocky cpu="Xeon 8358"}, as typed into a form.
 *
 * @param problem what is wrong with the first bad line
 */
public record InventoryLines<W extends Enum<W> & Inventory.Word>(
        Map<String, Map<W, String>> values, @Nullable Message problem) {
    private static final int MOST_LINES = 200;
    private static final Pattern NAME = Pattern.compile("[^\\s=\"\\p{Z}\\p{Cntrl}]++(?=[\\s\\p{Z}]|$)");
    private static final Pattern PAIR =
            Pattern.compile("[\\s\\p{Z}]++(\\w++)=(?:\"([^\"]*+)\"|([^\\s\\p{Z}\"]*+))(?!\")");

    public static <W extends Enum<W> & Inventory.Word> InventoryLines<W> parse(String text, Class<W> words) {
        Map<String, Map<W, String>> values = new LinkedHashMap<>();
        List<String> lines = text.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            Message problem = lines.get(i).isEmpty() ? null : add(lines.get(i), words, values);
            if (problem != null) {
                return new InventoryLines<>(values, Message.of("federation.line", i + 1, problem));
            }
        }
        return new InventoryLines<>(values, null);
    }

    public static <W extends Enum<W> & Inventory.Word> String wordsOf(Class<W> words) {
        return Stream.of(words.getEnumConstants()).map(Inventory.Word::word).collect(Collectors.joining(", "));
    }

    private static <W extends Enum<W> & Inventory.Word> @Nullable Message add(
            String line, Class<W> words, Map<String, Map<W, String>> values) {
        Matcher name = NAME.matcher(line);
        if (!name.lookingAt()) {
            return Message.of("federation.line.form");
        }
        Map<W, String> facts = new EnumMap<>(words);
        if (values.size() == MOST_LINES) {
            return Message.of("federation.line.tooMany", MOST_LINES);
        }
        if (values.put(name.group(), facts) != null) {
            return Message.of("federation.line.twice", name.group());
        }
        Matcher pair = PAIR.matcher(line);
        for (int at = name.end(); at < line.length(); at = pair.end()) {
            if (!pair.region(at, line.length()).lookingAt()) {
                return Message.of("federation.line.form");
            }
            String typed = pair.group(1);
            String value = requireNonNullElse(pair.group(2), pair.group(3));
            W word = Stream.of(words.getEnumConstants())
                    .filter(any -> any.word().equalsIgnoreCase(typed))
                    .findFirst()
                    .orElse(null);
            if (word == null) {
                return Message.of("federation.line.word", typed, wordsOf(words));
            }
            if (!value.matches(word.form())) {
                return Message.of("federation.line.value", typed, value);
            }
            if (facts.put(word, value) != null) {
                return Message.of("federation.line.twice", typed);
            }
        }
        return null;
    }
}
