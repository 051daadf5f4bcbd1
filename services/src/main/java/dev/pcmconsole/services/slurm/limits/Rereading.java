package dev.pcmconsole.services.slurm.limits;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides when a list that seldom changes is read again. */
final class Rereading {
    private static final Duration SOONEST = Duration.ofSeconds(25);

    private final Duration period;
    private Set<String> signs = Set.of();
    private volatile @Nullable Instant last;

    Rereading(Duration period) {
        this.period = period;
    }

    /** Whether to read it now. {@code hints} tell that it may have changed, and a new one brings the reading forward. */
    boolean due(Instant now, Set<String> hints) {
        Instant read = last;
        Duration wait = signs.containsAll(hints) ? period : SOONEST;
        if (read != null && Duration.between(read, now).abs().compareTo(wait) < 0) {
            return false;
        }
        last = now;
        signs = hints;
        return true;
    }

    void expire() {
        last = null;
    }
}
