package dev.pcmconsole.model.usage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Adds up the hours of a period as they are read, and keeps no job but those that it ranks. Any thread may call it. */
public final class UsageTally {
    private static final Duration LONGEST_IN_HOURS = Duration.ofDays(2);
    private static final Duration LONGEST_IN_DAYS = Duration.ofDays(93);
    private static final double SECONDS_IN_HOUR = 3600;

    private final Span period;
    private final List<Span> steps = new ArrayList<>();
    private final Map<Party, Sums> sums = new HashMap<>();
    private final Waste waste = new Waste();

    private final class Sums {
        final Basis basis;
        final double[] gpusByStep = new double[steps.size()];
        final double[] cpusByStep = new double[steps.size()];
        Hours gpus = Hours.NONE;
        Hours cpus = Hours.NONE;

        Sums(Basis basis) {
            this.basis = basis;
        }

        void add(int step, Hours moreGpus, Hours moreCpus) {
            gpus = gpus.plus(moreGpus);
            cpus = cpus.plus(moreCpus);
            gpusByStep[step] += moreGpus.allocated();
            cpusByStep[step] += moreCpus.allocated();
        }
    }

    /** Days and months begin as they do in that zone. */
    public UsageTally(Span period, ZoneId zone) {
        this.period = period;
        ZonedDateTime start = period.from().atZone(zone);
        ChronoUnit unit = period.length().compareTo(LONGEST_IN_HOURS) <= 0
                ? ChronoUnit.HOURS
                : period.length().compareTo(LONGEST_IN_DAYS) <= 0 ? ChronoUnit.DAYS : ChronoUnit.MONTHS;
        ZonedDateTime edge = unit == ChronoUnit.MONTHS
                ? start.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS)
                : start.truncatedTo(unit);
        for (; edge.toInstant().isBefore(period.to()); edge = edge.plus(1, unit)) {
            steps.add(within(period, edge.toInstant(), edge.plus(1, unit).toInstant()));
        }
    }

    public List<Span> steps() {
        return List.copyOf(steps);
    }

    /** Counts the part of each run that lies in the period. Time spent suspended is taken off evenly. */
    public synchronized void addRuns(List<Task> runs, Instant now) {
        for (Task run : runs) {
            Instant start = run.started();
            if (start == null) {
                continue;
            }
            Instant end = requireNonNullElse(run.ended(), period.to());
            long span = Duration.between(start, requireNonNullElse(run.ended(), now))
                    .toSeconds();
            Long elapsed = run.elapsedSeconds();
            double holding = elapsed == null || span <= 0 ? 1 : Math.min(1, (double) elapsed / span);
            for (int step = 0; step < steps.size(); step++) {
                if (!start.isBefore(steps.get(step).to())
                        || !end.isAfter(steps.get(step).from())) {
                    continue;
                }
                double hours =
                        Math.max(0, within(steps.get(step), start, end).length().toSeconds())
                                * holding
                                / SECONDS_IN_HOUR;
                sums.computeIfAbsent(Party.of(run), party -> new Sums(Basis.ACCOUNTING))
                        .add(
                                step,
                                Hours.of(run.gpus(), null).times(hours),
                                Hours.of(run.cpus(), run.cpuEfficiencyPercent()).times(hours));
            }
            waste.add(run);
        }
    }

    /** For a site that has no accounting. */
    public synchronized void addObserved(int step, Use use) {
        if (!use.gpus().equals(Hours.NONE) || !use.cpus().equals(Hours.NONE)) {
            sums.computeIfAbsent(use.party(), party -> new Sums(Basis.OBSERVED)).add(step, use.gpus(), use.cpus());
        }
    }

    /**
     * The sums so far.
     *
     * @param loads for the sites with accounting, which knows no card's load: what the console measured of each party's
     * @param places the keys of all participants, with or without hours
     * @param incomplete whether the sums of the participant with that key are only lower bounds
     */
    public synchronized UsageReport report(Map<Party, Hours> loads, Set<String> places, Predicate<String> incomplete) {
        List<UsageRow> rows = new ArrayList<>();
        sums.forEach((party, own) -> {
            boolean lower = incomplete.test(requireNonNull(party.participant()).key());
            Hours load = loads.get(party);
            Hours gpus = own.gpus;
            if (load != null && load.measured() > 0) {
                // Samples are kept by the hour, and so may reach beyond the period.
                Hours inside = load.times(Math.min(1, gpus.allocated() / load.measured()));
                gpus = new Hours(gpus.allocated(), gpus.atLeast(), inside.measured(), inside.used());
            }
            rows.add(new UsageRow(
                    period,
                    party,
                    own.basis,
                    gpus.asLowerBound(lower),
                    own.cpus.asLowerBound(lower),
                    Arrays.stream(own.gpusByStep).boxed().toList(),
                    Arrays.stream(own.cpusByStep).boxed().toList()));
        });
        return new UsageReport(
                steps(), List.copyOf(rows), waste.tasks(), places.stream().anyMatch(incomplete));
    }

    private static Span within(Span bounds, Instant from, Instant to) {
        return new Span(
                from.isAfter(bounds.from()) ? from : bounds.from(), to.isBefore(bounds.to()) ? to : bounds.to());
    }
}
