package dev.pcmconsole.model.insight;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.Series;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The censuses of the past hour and of the present, summed over a scope.
 *
 * <p>A line sums the same participants all along: those whose figure is known now. It has a gap wherever one of them
 * was not known, so a source that fails or returns never looks like a change in the work.
 */
public final class Trend {
    /**
     * One measure over time.
     *
     * @param now NaN if it is not known at present
     * @param covered how many participants are in the sum
     */
    public record Line(Series series, double now, long covered) {}

    private final List<Census> censuses;
    private final Census present;
    private final @Nullable String tenant;
    private final Set<String> places = new HashSet<>();
    private final Set<String> workPlaces = new HashSet<>();

    /** {@code scoped} is the whole fleet cut down to the scope, and {@code past} has the oldest census first. */
    public Trend(List<Census> past, Fleet whole, Fleet scoped, Scope scope) {
        present = Census.of(whole, whole.time());
        tenant = scope.tenant();
        Instant from = present.time().minus(Census.SPAN);
        censuses = Stream.concat(
                        past.stream()
                                .filter(census -> !census.time().isBefore(from)
                                        && census.time().isBefore(present.time())),
                        Stream.of(present))
                .toList();
        scoped.participants().forEach(row -> places.add(row.key()));
        if (scope.participant() == null) {
            places.add(Census.UNPLACED);
        }
        // A tenant's past includes the participants where its work has ended since.
        censuses.stream()
                .flatMap(census -> census.counts().keySet().stream())
                .filter(counted -> tenant != null && tenant.equals(counted.tenant()))
                .map(counted -> requireNonNull(counted.participant()))
                .filter(place -> scope.participant() == null || place.equals(scope.participant()))
                .forEach(workPlaces::add);
        workPlaces.addAll(places);
    }

    public Line of(Measure measure) {
        List<String> summed = List.of();
        // When nothing is known now, the line is that of the participants which were known last.
        for (int i = censuses.size() - 1; i >= 0 && summed.isEmpty(); i--) {
            Census census = censuses.get(i);
            summed = (measure.ofTenant() ? workPlaces : places)
                    .stream()
                            .filter(place -> !Double.isNaN(census.count(place, tenant, measure)))
                            .toList();
            // That no task is without a participant says nothing about the participants' own tasks.
            if (summed.equals(List.of(Census.UNPLACED)) && places.size() > 1 && sum(census, summed, measure) == 0) {
                summed = List.of();
            }
        }
        if (summed.isEmpty()) {
            return new Line(Series.EMPTY, Double.NaN, 0);
        }
        LongStream.Builder times = LongStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        Instant last = censuses.get(0).time();
        for (Census census : censuses) {
            if (census.time().isAfter(last.plus(PastLoad.REACH))) {
                times.add(last.toEpochMilli() + 1);
                values.add(Double.NaN);
            }
            last = census.time();
            times.add(last.toEpochMilli());
            values.add(sum(census, summed, measure));
        }
        return new Line(
                new Series(times.build().toArray(), values.build().toArray()),
                sum(present, summed, measure),
                summed.stream().filter(place -> !place.equals(Census.UNPLACED)).count());
    }

    private double sum(Census census, List<String> summed, Measure measure) {
        return summed.stream()
                .mapToDouble(place -> census.count(place, tenant, measure))
                .sum();
    }
}
