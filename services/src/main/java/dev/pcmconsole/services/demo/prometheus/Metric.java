package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.world.GpuLoad;

/** The DCGM fields that the demo's exporters publish. */
enum Metric {
    DCGM_FI_DEV_FB_FREE,
    DCGM_FI_DEV_FB_RESERVED,
    DCGM_FI_DEV_FB_USED,
    DCGM_FI_DEV_GPU_TEMP,
    DCGM_FI_DEV_GPU_UTIL,
    DCGM_FI_DEV_POWER_USAGE,
    DCGM_FI_DEV_XID_ERRORS,
    DCGM_FI_PROF_GR_ENGINE_ACTIVE;

    private static final int RESERVED_MIB = 512;

    /** Memory and engine time are per MIG instance; temperature and power are the card's, repeated. */
    double sample(GpuLoad load, GpuLoad.Use use, Slice slice, long time, double swing) {
        return switch (this) {
            case DCGM_FI_DEV_FB_FREE -> usable(load, slice) - used(load, use, slice, time);
            case DCGM_FI_DEV_FB_RESERVED -> RESERVED_MIB * slice.memoryShare();
            case DCGM_FI_DEV_FB_USED -> used(load, use, slice, time);
            case DCGM_FI_DEV_GPU_TEMP -> Math.rint(load.celsius(use, time, load.busy(use, time, swing)));
            case DCGM_FI_DEV_GPU_UTIL -> slice.mig() ? Double.NaN : Math.rint(100 * load.busy(use, time, swing));
            case DCGM_FI_DEV_POWER_USAGE -> Math.rint(10 * load.watts(load.busy(use, time, swing))) / 10;
            case DCGM_FI_DEV_XID_ERRORS -> 0;
            case DCGM_FI_PROF_GR_ENGINE_ACTIVE ->
                Math.rint(100 * slice.busyShare() * load.busy(use, time, swing)) / 100;
        };
    }

    private static double usable(GpuLoad load, Slice slice) {
        return Math.rint((load.plan().gpu().memoryMiB() - RESERVED_MIB) * slice.memoryShare());
    }

    private static double used(GpuLoad load, GpuLoad.Use use, Slice slice, long time) {
        return slice.used() ? Math.rint(usable(load, slice) * load.memory(use, time)) : 0;
    }
}
