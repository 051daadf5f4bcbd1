package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.services.text.Formats;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A value as it appears in a cell or a detail line. It is plain data, so it can be made off the FX thread.
 *
 * @param aside muted text after it, such as "/ 128" or "inferred"
 * @param ratio the length of a bar before it, from 0 to 1, or NaN for no bar
 * @param time the moment that the text names, for where it must be written out in full
 */
public record Shown(
        String text,
        String aside,
        @Nullable Mark mark,
        double ratio,
        @Nullable Link link,
        boolean code,
        @Nullable Instant time) {
    public static final Shown NOTHING = text("");

    public Shown(String text, String aside, @Nullable Mark mark, double ratio, @Nullable Link link, boolean code) {
        this(text, aside, mark, ratio, link, code, null);
    }

    public static Shown text(@Nullable String text) {
        return new Shown(requireNonNullElse(text, Formats.UNKNOWN), "", null, Double.NaN, null, false);
    }

    public static Shown marked(Mark mark, String text) {
        return new Shown(text, "", mark, Double.NaN, null, false);
    }

    public static Shown bar(double ratio, String text) {
        return new Shown(text, "", null, Math.max(0, Math.min(1, ratio)), null, false);
    }

    /** A path or a command, in the fixed-width font. */
    public static Shown code(@Nullable String text) {
        return text == null ? text(null) : new Shown(text, "", null, Double.NaN, null, true);
    }

    public Shown withAside(String words) {
        return new Shown(text, words, mark, ratio, link, code, time);
    }

    public Shown naming(@Nullable Instant moment) {
        return new Shown(text, aside, mark, ratio, link, code, moment);
    }

    public Shown linkedTo(Link target) {
        return new Shown(text, aside, mark, ratio, target, code, time);
    }

    public boolean unknown() {
        return text.equals(Formats.UNKNOWN);
    }

    public boolean hasBar() {
        return !Double.isNaN(ratio);
    }

    public String asText() {
        return aside.isEmpty() ? text : text + " " + aside;
    }
}
