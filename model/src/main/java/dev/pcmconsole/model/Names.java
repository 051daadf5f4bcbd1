package dev.pcmconsole.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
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

    /** Two swapped neighbours count as one slip, so that "ulr" is nearer to "url" than to "tls". */
    private static int distance(String a, String b) {
        int[][] costs = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    costs[i][j] = i + j;
                    continue;
                }
                int replace = costs[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                costs[i][j] = Math.min(replace, Math.min(costs[i - 1][j], costs[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    costs[i][j] = Math.min(costs[i][j], costs[i - 2][j - 2] + 1);
                }
            }
        }
        return costs[a.length()][b.length()];
    }
}
