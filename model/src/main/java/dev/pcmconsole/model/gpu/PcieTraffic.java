package dev.pcmconsole.model.gpu;

import org.jspecify.annotations.Nullable;

/** Bytes a second over a card's PCIe link. Some vendors give no direction. */
public record PcieTraffic(
        double total, @Nullable Double received, @Nullable Double sent) {
    public static @Nullable PcieTraffic of(@Nullable Double received, @Nullable Double sent) {
        return received == null || sent == null ? null : new PcieTraffic(received + sent, received, sent);
    }
}
