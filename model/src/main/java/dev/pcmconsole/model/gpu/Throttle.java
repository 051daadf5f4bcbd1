package dev.pcmconsole.model.gpu;

import java.util.Arrays;
import java.util.List;

/** Why a card runs below its clock. */
public enum Throttle {
    POWER(0x04 | 0x80),
    THERMAL(0x20 | 0x40),
    /** The board slowed itself, and does not say why. */
    HARDWARE(0x08);

    private final long nvidiaBits;

    Throttle(long nvidiaBits) {
        this.nvidiaBits = nvidiaBits;
    }

    /** Reads NVIDIA's mask of clock reasons. Its other bits say that the card is at rest, or that its clocks were set. */
    public static List<Throttle> ofNvidiaMask(long mask) {
        return Arrays.stream(values())
                .filter(throttle -> (mask & throttle.nvidiaBits) != 0)
                .toList();
    }
}
