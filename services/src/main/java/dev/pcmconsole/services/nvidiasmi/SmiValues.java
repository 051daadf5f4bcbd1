package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a cell or an element. "No value" has many spellings, so whatever is not a number in range is missing. */
final class SmiValues {
    private static final Pattern NUMBER = Pattern.compile("(-?\\d{1,15}(?:\\.\\d+)?)(?: ?[%A-Za-z/]+)?");

    private SmiValues() {}

    static @Nullable Double number(@Nullable String text, double most) {
        Matcher parts = NUMBER.matcher(text == null ? "" : text.strip());
        double value = parts.matches() ? Double.parseDouble(parts.group(1)) : Double.NaN;
        return value >= 0 && value <= most ? value : null;
    }

    static @Nullable String text(@Nullable String text) {
        return text == null || text.startsWith("[") || text.equals("N/A") ? null : Names.blankToNull(text);
    }

    static @Nullable Long bytes(@Nullable String mebibytes) {
        Double number = number(mebibytes, 1e7);
        return number == null ? null : Math.round(number * (1 << 20));
    }

    /** Whether two PCI addresses are the same. Their domain is written with four digits or with eight. */
    static boolean sameAddress(@Nullable String a, @Nullable String b) {
        return a != null && b != null && a.replaceFirst("^0+", "").equalsIgnoreCase(b.replaceFirst("^0+", ""));
    }
}
