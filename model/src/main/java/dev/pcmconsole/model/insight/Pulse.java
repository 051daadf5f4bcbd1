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
 * How alive the data is, over the configured sources.
 *
 * @param asOf the oldest reading that is shown; or where all is old, the last one of all
 */
public record Pulse(
        State state, int old, int sources, @Nullable Instant asOf) {
    public enum State {
        LOADING,
        LIVE,
        PARTLY_OLD,
        OLD
    }

    /** {@code patience} is how old a source's reading may get before it is old, whatever state the source claims. */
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
