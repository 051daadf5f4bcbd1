package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Formats;
import org.jspecify.annotations.Nullable;

/**
 * One total of one group.
 *
 * @param known the sum of the shares that are known
 * @param partial some share is unknown, or is only a lower bound
 */
public record Sum(String label, Unit unit, double known, boolean partial) {
    /** Null if nothing is known of it but that it is not negative. */
    public @Nullable Double value() {
        return partial && known == 0 ? null : known;
    }

    public String text(Formats formats) {
        return (partial && known != 0 ? "≥ " : "") + formats.quantity(value(), unit);
    }
}
