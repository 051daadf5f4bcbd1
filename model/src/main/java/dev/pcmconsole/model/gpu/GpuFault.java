package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong with a card now.
 *
 * @param code the XID or the vendor's error code, or the number of memory errors
 */
public record GpuFault(Kind kind, @Nullable Long code) {
    public enum Kind {
        /** The driver reported this error within the last hour. */
        XID,
        ROW_REMAP,
        /** Memory errors that could not be corrected. */
        ECC,
        UNHEALTHY,
        VENDOR_ERROR,
        NEEDS_RESET,
        /** Its driver, its exporter or its operator no longer finds it on the node. */
        MISSING,
        NEEDS_REBOOT
    }

    /** The fault behind a recovery action of NVIDIA's driver, by the action's number, which is above 0. */
    public static GpuFault ofNvidiaRecovery(long action) {
        if (action == 1 || action == 4) {
            return new GpuFault(Kind.NEEDS_RESET, null);
        }
        return new GpuFault(action == 2 ? Kind.NEEDS_REBOOT : Kind.UNHEALTHY, null);
    }

    public Message describe() {
        String number = code == null ? "?" : code.toString();
        return switch (kind) {
            case XID -> Message.of("gpus.fault.xid", number);
            case ROW_REMAP -> Message.of("gpus.fault.rowRemap");
            case ECC -> Message.of("gpus.fault.ecc", number);
            case UNHEALTHY -> Message.of("gpus.fault.unhealthy");
            case VENDOR_ERROR -> Message.of("gpus.fault.vendorError", number);
            case NEEDS_RESET -> Message.of("gpus.fault.needsReset");
            case NEEDS_REBOOT -> Message.of("gpus.fault.needsReboot");
            case MISSING -> Message.of("gpus.fault.missing");
        };
    }

    /** Such as {@code xid-79}, for filters and exports. */
    public String id() {
        return Names.of(kind) + (code == null ? "" : "-" + code);
    }
}
