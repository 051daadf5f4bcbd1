package dev.pcmconsole.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Small rules about names that people type and read. */
public final class Names {
    private Names() {}

    /** The candidate that a mistyped word most likely meant. */
    public static Optional<String> closest(String word, Collection<String> candidates) {
        String typed = lower(word);
        int tolerance = Math.max(2, typed.length() / 3);
        return candidates.stream()
                .filter(candidate -> distance(typed, lower(candidate)) <= tolerance
                        || (typed.length() >= 3 && lower(candidate).contains(typed)))
                .min(Comparator.comparingInt(candidate -> distance(typed, lower(candidate))));
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** How a constant is spelled in JSON, filters and arguments. */
    public static String of(Enum<?> constant) {
        return lower(constant.name());
    }

    public static @Nullable String blankToNull(@Nullable String text) {
        return text == null || text.isBlank() ? null : text;
    }

    /** Orders without regard to case, and runs of digits by their value, so node2 comes before node10. */
    public static int compare(String left, String right) {
        int l = 0;
        int r = 0;
        while (l < left.length() && r < right.length()) {
            char a = left.charAt(l);
            char b = right.charAt(r);
            if (isDigit(a) && isDigit(b)) {
                l = skipZeros(left, l);
                r = skipZeros(right, r);
                int length = digitsFrom(left, l);
                int order = Integer.compare(length, digitsFrom(right, r));
                for (int i = 0; order == 0 && i < length; i++) {
                    order = Character.compare(left.charAt(l++), right.charAt(r++));
                }
                if (order != 0) {
                    return order;
                }
                continue;
            }
            if (a != b && Character.toLowerCase(a) != Character.toLowerCase(b)) {
                return Character.compare(Character.toLowerCase(a), Character.toLowerCase(b));
            }
            l++;
            r++;
        }
        return Integer.compare(left.length() - l, right.length() - r);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static int skipZeros(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }

    private static int digitsFrom(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at - from;
    }

    private static int distance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[b.length()];
    }
}
