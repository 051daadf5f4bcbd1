package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lines of {@code name=value}, as typed into a form.
 *
 * @param problem what is wrong with the first bad line. It gives the line's number and not its text, which may be a secret
 */
public record Assignments(
        Map<String, String> values, @Nullable Message problem) {
    public static Assignments parse(String text, Predicate<String> validName) {
        Map<String, String> values = new LinkedHashMap<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) {
                continue;
            }
            String[] halves = lines.get(i).split("=", 2);
            String name = halves[0].strip();
            if (halves.length < 2 || name.isEmpty() || !validName.test(name)) {
                return new Assignments(values, Message.of("submit.badLine", i + 1));
            }
            if (values.put(name, halves[1].strip()) != null) {
                return new Assignments(values, Message.of("submit.repeatedName", name));
            }
        }
        return new Assignments(values, null);
    }

    @Override
    public String toString() {
        return "Assignments" + values.keySet();
    }
}
