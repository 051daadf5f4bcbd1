package dev.pcmconsole.model.site;

import org.jspecify.annotations.Nullable;

/** Memory or disk. Where the source states no unit, {@code inBytes} is false and only the ratio means anything. */
public record Space(long total, @Nullable Long free, boolean inBytes) {
    public @Nullable Double usedPercent() {
        return free == null || total <= 0 ? null : 100.0 * (total - free) / total;
    }
}
