package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.Trouble;
import dev.pcmconsole.services.demo.world.GpuLoad;

/** One card, or one MIG instance, at one moment. Memory and engine time are the instance's; the rest is the card's. */
record Sample(GpuLoad load, GpuLoad.Use use, Slice slice, long time, double busy, double memory) {
    static final int RESERVED_MIB = 512;

    private static final int DAY = 86_400;
    private static final int FAILED_SECONDS_AGO = 25 * 60;
    private static final int FAULTY_NODE = 13;

    static Sample recent(GpuLoad load, GpuLoad.Use use, Slice slice, long time, double swing) {
        return new Sample(load, use, slice, time, load.busy(use, time, swing), load.memory(use, time));
    }

    /**
     * A sample from before the jobs that the site remembers. Its load comes and goes over hours, and is higher by day.
     */
    static Sample old(GpuLoad load, GpuLoad.Use use, Slice slice, long time) {
        long node = load.plan().id() + use.node().position();
        long age = time - load.opened();
        boolean held = Noise.wave(node, age, 4 * 3600) + 0.3 * Math.sin(2 * Math.PI * age / DAY) > -0.35;
        double busy = load.plan().load()
                + 0.15 * Noise.wave(node + 1, age, 5400)
                + 0.05 * Noise.signed(node + use.card(), age);
        return new Sample(
                load,
                use,
                slice,
                time,
                held ? Math.min(1, busy) : 0,
                held ? 0.62 + 0.25 * Noise.signed(node, Math.floorDiv(age, 4 * 3600)) : 0);
    }

    double percent() {
        return Math.rint(100 * busy);
    }

    double usableMiB() {
        return Math.rint((load.plan().gpu().memoryMiB() - RESERVED_MIB) * slice.memoryShare());
    }

    double usedMiB() {
        return slice.used() ? Math.rint(usableMiB() * memory) : 0;
    }

    double totalMiB() {
        return load.plan().gpu().memoryMiB();
    }

    double celsius() {
        return Math.rint(load.celsius(use, time, busy));
    }

    double watts() {
        return Math.rint(10 * load.watts(busy)) / 10;
    }

    /** Bytes a second towards the card. A sixth of that comes back. */
    double received() {
        return Math.rint(2e5
                + busy
                        * 3e9
                        * (1 + 0.5 * Noise.wave(use.node().position() * 16L + use.card(), time - load.opened(), 70)));
    }

    /** A counter that runs while the card is too hot. */
    double throttledNanos() {
        return celsius() > 88 ? (time - load.opened() + 3600) * 4e8 : 0;
    }

    boolean faulty() {
        return load.plan().has(Trouble.FAULTY_CARD)
                && use.node().index() == FAULTY_NODE
                && use.card() == 1
                && time > load.opened() - FAILED_SECONDS_AGO;
    }
}
