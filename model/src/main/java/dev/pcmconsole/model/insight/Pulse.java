package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.fleet.SourceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How current the data is, over the configured sources.
 *
 * @param asOf the time of the oldest reading that is shown, or of the newest if all are old
 */
public record Pulse(
        State state, int old, int sources, @Nullable Instant asOf) {
    public enum State {
        LOADING,
        LIVE,
        PARTLY_OLD,
        OLD
    }

    /** {@code patience} gives the age at which a source's reading counts as old, even if the source is not failing. */
    public static Pulse of(List<SourceStatus> all, Instant now, Function<String, Duration> patience) {
        List<SourceStatus> sources =
                all.stream().filter(source -> !source.followed()).toList();
        List<SourceStatus> old = sources.stream()
                .filter(source -> source.state().failing()
                        || (source.lastGood() != null
                                && source.lastGood()
                                        .plus(patience.apply(source.name()))
                                        .isBefore(now)))
                .toList();
        Instant newest = readings(sources).max(Comparator.naturalOrder()).orElse(null);
        if (old.isEmpty()) {
            return new Pulse(
                    newest == null ? State.LOADING : State.LIVE,
                    0,
                    sources.size(),
                    readings(sources).min(Comparator.naturalOrder()).orElse(null));
        }
        return old.size() == sources.size()
                ? new Pulse(State.OLD, old.size(), sources.size(), newest)
                : new Pulse(
                        State.PARTLY_OLD,
                        old.size(),
                        sources.size(),
                        readings(old).min(Comparator.naturalOrder()).orElse(null));
    }

    private static Stream<Instant> readings(List<SourceStatus> sources) {
        return sources.stream().map(SourceStatus::lastGood).filter(Objects::nonNull);
    }
}
