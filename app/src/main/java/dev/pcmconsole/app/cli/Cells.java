package dev.pcmconsole.app.cli;

/** Measures text as a terminal draws it: a Chinese character or an emoji takes two cells, and an accent none. */
final class Cells {
    /** First and last code point of each wide range. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF01, 0xFF60,
        0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F900, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private Cells() {}

    static int width(String text) {
        return text.codePoints().map(Cells::width).sum();
    }

    /** The text, or as much of it as fits before an ellipsis. */
    static String clip(String text, int cells) {
        if (text.length() * 2 <= cells || width(text) <= cells) {
            return text;
        }
        int end = 0;
        int used = width(text.codePointAt(0));
        while (used < cells) {
            end = text.offsetByCodePoints(end, 1);
            used += width(text.codePointAt(end));
        }
        return text.substring(0, end) + "…";
    }

    private static int width(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int i = 0; i < WIDE.length && codePoint >= WIDE[i]; i += 2) {
            if (codePoint <= WIDE[i + 1]) {
                return 2;
            }
        }
        return 1;
    }
}
