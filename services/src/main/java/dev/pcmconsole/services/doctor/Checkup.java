package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of checking one connection, up to the first that failed. */
public record Checkup(String name, String type, String address, List<Step> steps) {
    /** {@code advice} is there only for a failure. */
    public record Step(
            Message title, Message finding, @Nullable Message advice) {
        public boolean passed() {
            return advice == null;
        }
    }

    public boolean healthy() {
        return steps.stream().allMatch(Step::passed);
    }
}
