package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Names;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A figure in the unit that its cluster states, which may be empty. */
public record Amount(double value, String unit) {
    private static final Map<String, Integer> POWERS_OF_1024 =
            Map.of("b", 0, "bytes", 0, "kb", 1, "kib", 1, "mb", 2, "mib", 2, "gb", 3, "gib", 3, "tb", 4, "tib", 4);

    /** Null unless the unit is one of size. */
    public @Nullable Long bytes() {
        Integer power = POWERS_OF_1024.get(Names.lower(unit));
        return power == null ? null : Math.round(value * Math.pow(1024, power));
    }
}
