package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out which families a server scrapes. It looks again now and then, and at every round while there is none. */
final class Detection {
    private static final Duration LIFE = Duration.ofMinutes(5);

    /** {@code metrics} is null for a server that does not list them. */
    record Found(List<Exporter> families, @Nullable Set<String> metrics, Instant at) {
        /** Only the names that fit the pattern were asked for. */
        boolean mayHave(Gauge gauge) {
            return metrics == null
                    || metrics.contains(gauge.metric())
                    || !gauge.metric().matches(Exporters.namePattern());
        }
    }

    private final QueryApi api;
    private final Clock clock;
    private volatile @Nullable Found found;

    Detection(QueryApi api, Clock clock) {
        this.api = api;
        this.clock = clock;
    }

    Found get() throws SourceException {
        Found last = found;
        Instant now = clock.instant();
        if (last == null
                || last.families().isEmpty()
                || Duration.between(last.at(), now).abs().compareTo(LIFE) > 0) {
            Set<String> metrics = api.metricNames("{__name__=~\"" + Exporters.namePattern() + "\"}")
                    .orElse(null);
            last = new Found(metrics == null ? Exporters.ALL : Exporters.among(metrics), metrics, now);
            found = last;
        }
        return last;
    }
}
