package dev.pcmconsole.model.serving;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Kubernetes label selector, such as {@code tier=web,zone in (a,b),!canary}. */
public final class LabelSelector {
    private static final String KEY = "([\\w./-]+)";
    private static final Pattern COMMA = Pattern.compile(",(?![^(]*\\))");
    private static final Pattern EXISTS = Pattern.compile("(!?)\\s*" + KEY);
    private static final Pattern EQUALS = Pattern.compile(KEY + "\\s*(==?|!=)\\s*([\\w.-]*)");
    private static final Pattern AMONG = Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\)");

    private LabelSelector() {}

    /** Nothing, if the text is no selector. An empty one matches everything. */
    public static Optional<Predicate<Map<String, String>>> parse(String text) {
        Predicate<Map<String, String>> all = labels -> true;
        for (String part : text.isBlank() ? new String[0] : COMMA.split(text, -1)) {
            Optional<Predicate<Map<String, String>>> one = requirement(part.strip());
            if (one.isEmpty()) {
                return one;
            }
            all = all.and(one.get());
        }
        return Optional.of(all);
    }

    private static Optional<Predicate<Map<String, String>>> requirement(String text) {
        Matcher exists = EXISTS.matcher(text);
        if (exists.matches()) {
            boolean wanted = exists.group(1).isEmpty();
            String key = exists.group(2);
            return Optional.of(labels -> labels.containsKey(key) == wanted);
        }
        return Stream.of(EQUALS, AMONG)
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .map(LabelSelector::onValues);
    }

    /** As in Kubernetes, an object without the label passes a negative test. */
    private static Predicate<Map<String, String>> onValues(Matcher parts) {
        String key = parts.group(1);
        boolean wanted = !List.of("!=", "notin").contains(parts.group(2));
        Set<String> values = new HashSet<>(List.of(parts.group(3).strip().split("\\s*,\\s*", -1)));
        return labels -> values.contains(labels.get(key)) == wanted;
    }
}
