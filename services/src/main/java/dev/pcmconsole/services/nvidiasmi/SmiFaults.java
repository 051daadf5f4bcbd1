package dev.pcmconsole.services.nvidiasmi;

import static dev.pcmconsole.model.gpu.GpuFault.Kind.NEEDS_RESET;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.GpuFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The states in which nvidia-smi tells of a fault. Some drivers have one only in the table, others only in the XML. */
final class SmiFaults {
    /** One state: its field of {@code --query-gpu}, its path in the XML, and the fault that a "Yes" means. */
    record Flag(String field, String path, GpuFault.Kind whenYes) {}

    static final Flag RECOVERY = new Flag("gpu_recovery_action", "gpu_recovery_action", NEEDS_RESET);

    static final List<Flag> FLAGS = List.of(
            RECOVERY,
            new Flag("reset_status.reset_required", "gpu_reset_status/reset_required", NEEDS_RESET),
            new Flag(
                    "reset_status.drain_and_reset_recommended",
                    "gpu_reset_status/drain_and_reset_recommended",
                    NEEDS_RESET),
            new Flag("retired_pages.pending", "retired_pages/pending_retirement", NEEDS_RESET),
            new Flag("remapped_rows.pending", "remapped_rows/remapped_row_pending", NEEDS_RESET),
            new Flag("remapped_rows.failure", "remapped_rows/remapped_row_failure", GpuFault.Kind.ROW_REMAP));

    private SmiFaults() {}

    static List<GpuFault> of(Function<Flag, @Nullable String> valueOf) {
        List<GpuFault> faults = new ArrayList<>();
        for (Flag flag : FLAGS) {
            String value = Names.lower(
                    requireNonNullElse(SmiValues.text(valueOf.apply(flag)), "").strip());
            if (flag.equals(RECOVERY)) {
                recovery(value).ifPresent(kind -> faults.add(new GpuFault(kind, null)));
            } else if (value.equals("yes") || value.equals("1")) {
                faults.add(new GpuFault(flag.whenYes(), null));
            }
        }
        return faults;
    }

    /** The action is in words, such as "None", "Reset", "Reboot" or "Drain P2P". */
    private static Optional<GpuFault.Kind> recovery(String action) {
        if (action.contains("reboot")) {
            return Optional.of(GpuFault.Kind.NEEDS_REBOOT);
        }
        if (action.contains("reset")) {
            return Optional.of(NEEDS_RESET);
        }
        return action.contains("drain") || action.contains("recover")
                ? Optional.of(GpuFault.Kind.UNHEALTHY)
                : Optional.empty();
    }
}
