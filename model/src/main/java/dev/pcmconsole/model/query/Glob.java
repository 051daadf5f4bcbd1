package dev.pcmconsole.model.query;

import java.util.function.Predicate;

/** Matches a whole text in any letter case, with {@code *} for any run of characters. It never backtracks. */
final class Glob implements Predicate<String> {
    private final String[] parts;

    Glob(String pattern) {
        parts = pattern.split("\\*", -1);
    }

    @Override
    public boolean test(String text) {
        String first = parts[0];
        if (parts.length == 1) {
            return text.equalsIgnoreCase(first);
        }
        String last = parts[parts.length - 1];
        int end = text.length() - last.length();
        if (end < first.length() || !startsAt(text, 0, first) || !startsAt(text, end, last)) {
            return false;
        }
        int at = first.length();
        for (int i = 1; i < parts.length - 1; i++) {
            String part = parts[i];
            while (at + part.length() <= end && !startsAt(text, at, part)) {
                at++;
            }
            at += part.length();
        }
        return at <= end;
    }

    private static boolean startsAt(String text, int at, String part) {
        return part.isEmpty()
                || (mayBeEqual(text.charAt(at), part.charAt(0))
                        && text.regionMatches(true, at, part, 0, part.length()));
    }

    /** A quick way past most places. The two cases of an ASCII letter differ in one bit. */
    private static boolean mayBeEqual(char a, char b) {
        return (a | 0x20) == (b | 0x20) || (a | b) >= 0x80;
    }
}
