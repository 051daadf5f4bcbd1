package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out which families a server scrapes. It looks again now and then, and at every round while there is none. */
final class ExporterDetection {
    private static final Duration LIFE = Duration.ofMinutes(5);

    /** Without a range, a long-term store searches all that it ever kept. The margins allow for a wrong clock. */
    private static final Duration LOOK_BACK = Duration.ofHours(6);

    private static final Duration LOOK_AHEAD = Duration.ofHours(1);

    /**
     * @param metrics null for a server that does not list them
     * @param failure why the last listing broke off, if it did
     */
    record Found(
            List<Exporter> families,
            @Nullable Set<String> metrics,
            Instant at,
            @Nullable Message failure) {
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
    private volatile boolean expired;

    ExporterDetection(QueryApi api, Clock clock) {
        this.api = api;
        this.clock = clock;
    }

    void expire() {
        expired = true;
    }

    Found get() {
        Found last = found;
        Instant now = clock.instant();
        if (last == null
                || expired
                || last.families().isEmpty()
                || Duration.between(last.at(), now).abs().compareTo(LIFE) > 0) {
            expired = false;
            last = list(last, now);
            found = last;
        }
        return last;
    }

    /** The queries work without a listing. After a failure they use the last one, or else try every family. */
    private Found list(@Nullable Found last, Instant now) {
        try {
            return api.metricNames(
                            "{__name__=~\"" + Exporters.namePattern() + "|" + ServerSeries.namePattern() + "\"}",
                            now.minus(LOOK_BACK),
                            now.plus(LOOK_AHEAD))
                    .map(metrics -> new Found(Exporters.among(metrics), metrics, now, null))
                    .orElseGet(() -> unlisted(last, now, null));
        } catch (SourceException e) {
            return unlisted(last, now, Message.of("prometheus.noNames", e.reason()));
        }
    }

    private static Found unlisted(@Nullable Found last, Instant now, @Nullable Message failure) {
        return new Found(
                last == null || last.families().isEmpty() ? Exporters.ALL : last.families(), null, now, failure);
    }
}
