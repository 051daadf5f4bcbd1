package dev.pcmconsole.services.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The only words that a report may repeat. No rule can tell a field's name from a user's or a cluster's, so a word is
 * shown only if it is in the list that comes with the console.
 */
final class Words {
    static final String HIDDEN = "*";

    private static final int LONGEST = 80;
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N} _.:/+*~#-]*");
    private static final Pattern RUN = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern WORD = Pattern.compile("[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^A-Za-z]+");
    private static final Pattern API_VERSION = Pattern.compile("v\\d((alpha|beta)\\d)?");
    private static final Pattern OF_ADDRESSES = Pattern.compile("[.:/]");

    /** Such as {@code fan.speed}: two words, of which the second is no usual end of a host's name. */
    private static final Pattern DOTTED_KEY = Pattern.compile(
            "(?i)\\w+\\.(?!(\\w\\w|com|org|net|edu|gov|dev|app|info|site|cloud|local|internal|private|lan|svc|cluster|default|test)$)\\w+");

    private static final Set<String> LISTED = load();

    /** In a path or a command, what follows one of these is a name, whatever it looks like. */
    private static final Pattern BEFORE_A_NAME =
            Pattern.compile("(?!apis|status)[a-z]+s|job|node|partition|user|account|reservation|cluster|silence");

    private Words() {}

    /** The text with a star for each word that is not listed, or just a star if it may be a name or an address. */
    static String shown(String text) {
        if (text.length() > LONGEST || !PLAIN.matcher(text).matches()) {
            return HIDDEN;
        }
        String masked = RUN.matcher(text)
                .replaceAll(run -> isListed(run.group())
                        ? run.group()
                        : WORD.matcher(run.group()).replaceAll(word -> isListed(word.group()) ? word.group() : HIDDEN));
        if (masked.equals(text)) {
            return text;
        }
        return text.matches("[A-Za-z_]+") ? masked.replaceAll("\\*[*_]*\\*", HIDDEN) : HIDDEN;
    }

    /** A state may quote an address that is made only of listed words. */
    static String shownState(String text) {
        return OF_ADDRESSES.matcher(text).find() ? HIDDEN : shown(text);
    }

    static String shownKey(String key) {
        return DOTTED_KEY.matcher(key).matches() ? shown(key) : shownState(key);
    }

    /** The text, or a star if one of the names stands in it, other than as a part of a longer word. */
    static String unlessNaming(String text, Set<String> names) {
        boolean naming = names.stream()
                .filter(name -> !name.isBlank() && text.contains(name))
                .anyMatch(name -> Pattern.compile("(?<!\\p{L})" + Pattern.quote(name) + "(?!\\p{Ll})")
                        .matcher(text)
                        .find());
        return naming ? HIDDEN : text;
    }

    /** The segments of a path, or the words of a command, without the names among them. */
    static List<String> withoutNames(List<String> parts) {
        List<String> shown = new ArrayList<>();
        String before = "";
        for (String part : parts) {
            boolean whole = part.matches("v0\\.0\\.\\d\\d") || shown(part).equals(part);
            before = whole && !BEFORE_A_NAME.matcher(before).matches() ? part : HIDDEN;
            shown.add(before);
            // The group of a Kubernetes API may end in an s too.
            before = shown.size() == 2 && shown.get(0).equals("apis") ? "" : before;
        }
        return shown;
    }

    /** The last word of a key, in lower case: {@code status} for {@code jobStatus} and for {@code job_status}. */
    static String last(String key) {
        return WORD.matcher(key)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(word -> word.matches("[a-z]+"))
                .reduce("", (earlier, later) -> later);
    }

    private static boolean isListed(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return LISTED.contains(lower)
                || (lower.length() > 3
                        && lower.endsWith("s")
                        && LISTED.contains(lower.substring(0, lower.length() - 1)))
                || API_VERSION.matcher(word).matches();
    }

    private static Set<String> load() {
        try (InputStream in = requireNonNull(Words.class.getResourceAsStream("words.txt"))) {
            return Set.copyOf(
                    List.of(new String(in.readAllBytes(), UTF_8).strip().split("\\s+", -1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
