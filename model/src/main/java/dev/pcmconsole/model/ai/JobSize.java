package dev.pcmconsole.model.ai;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A size of job that a cluster offers. It tells nothing of how many such jobs the cluster could run.
 *
 * @param parts what a job of this size gets, with the part that names the size first
 */
public record JobSize(Purpose purpose, List<Usage> parts) {
    public static final Comparator<JobSize> SMALLEST_FIRST = Comparator.comparingLong(JobSize::cards)
            .thenComparingLong(size -> requireNonNullElse(size.amount(Usage.Kind.CPU), 0L))
            .thenComparingLong(size -> requireNonNullElse(size.amount(Usage.Kind.MEMORY), 0L));

    public enum Purpose {
        TRAINING,
        INFERENCE
    }

    public Optional<Usage> part(Usage.Kind kind) {
        return parts.stream().filter(part -> part.kind() == kind).findFirst();
    }

    /** Cards and cores as they are counted, memory and storage in bytes. Null if the size does not say. */
    public @Nullable Long amount(Usage.Kind kind) {
        return part(kind).map(part -> part.pool().total()).orElse(null);
    }

    public long cards() {
        return requireNonNullElse(amount(Usage.Kind.CARD), 0L);
    }

    /** Such as {@code 2 × A100} or {@code 16 × CPU}. */
    public String label() {
        Usage main = part(Usage.Kind.CARD).orElse(parts.get(0));
        Amount total = main.total();
        return total == null || total.bytes() != null ? main.label() : Math.round(total.value()) + " × " + main.label();
    }
}
