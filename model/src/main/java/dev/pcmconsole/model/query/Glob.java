package dev.pcmconsole.model.query;

import java.util.function.Predicate;

/** Matches a whole text in any letter case, with {@code *} for any run of characters. It never backtracks. */
final class Glob implements Predicate<String> {
    private final String[] parts;
    /** The first letter of each part between stars, in both cases. Comparing it rules out most positions quickly. */
    private final char[] lower;

    private final char[] upper;

    Glob(String pattern) {
        parts = pattern.split("\\*", -1);
        lower = new char[parts.length];
        upper = new char[parts.length];
        for (int i = 0; i < parts.length; i++) {
            upper[i] = parts[i].isEmpty() ? 0 : Character.toUpperCase(parts[i].charAt(0));
            lower[i] = Character.toLowerCase(upper[i]);
            // A letter beyond ASCII may be a form of one within it, as the Turkish İ is of i.
            upper[i] = lower[i] < 0x80 ? Character.toUpperCase(lower[i]) : upper[i];
        }
    }

    @Override
    public boolean test(String text) {
        String first = parts[0];
        if (parts.length == 1) {
            return text.equalsIgnoreCase(first);
        }
        String last = parts[parts.length - 1];
        int end = text.length() - last.length();
        int at = first.length();
        if (end < at || (at > 0 && !startsAt(text, 0, first)) || (!last.isEmpty() && !startsAt(text, end, last))) {
            return false;
        }
        for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
            at = parts[i].isEmpty() ? at : endOf(i, text, at, end);
        }
        return at >= 0;
    }

    /** The position after the part's first match within the range, or -1. */
    private int endOf(int index, String text, int from, int end) {
        String part = parts[index];
        char small = lower[index];
        char capital = upper[index];
        int last = end - part.length();
        if (small == capital) {
            // The character has no case, like a digit or a Chinese one, so the faster String.indexOf will do.
            int at = text.indexOf(small, from);
            while (at >= 0 && at <= last && !startsAt(text, at, part)) {
                at = text.indexOf(small, at + 1);
            }
            return at < 0 || at > last ? -1 : at + part.length();
        }
        for (int at = from; at <= last; at++) {
            char next = text.charAt(at);
            // Some letters beyond ASCII have more than two forms.
            if ((next == small || next == capital || next >= 0x80) && startsAt(text, at, part)) {
                return at + part.length();
            }
        }
        return -1;
    }

    private static boolean startsAt(String text, int at, String part) {
        return text.regionMatches(true, at, part, 0, part.length());
    }
}
