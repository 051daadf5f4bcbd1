package dev.pcmconsole.services.text;

/** Keeps a server's text from steering a terminal or reordering a line. */
public final class Printable {
    private Printable() {}

    /** Line breaks and tabs become spaces, and other control characters a visible mark. */
    public static String line(String text) {
        if (text.chars().noneMatch(Printable::isControl)) {
            return text;
        }
        StringBuilder clean = new StringBuilder(text.length());
        text.chars()
                .forEach(c ->
                        clean.append(c == '\n' || c == '\r' || c == '\t' ? ' ' : isControl(c) ? '\uFFFD' : (char) c));
        return clean.toString();
    }

    /** The C0 and C1 controls, Unicode's line separators, and the marks that override the direction of text. */
    public static boolean isControl(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
