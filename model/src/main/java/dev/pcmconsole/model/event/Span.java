package dev.pcmconsole.model.event;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A stretch of time. */
public record Span(Instant from, Instant to) {
    public Duration length() {
        return Duration.between(from, to);
    }

    /** The parts of this span that none of the others covers. The others must be in order of their starts. */
    public List<Span> without(List<Span> others) {
        List<Span> gaps = new ArrayList<>();
        Instant at = from;
        for (Span other : others) {
            if (other.from.isAfter(at) && at.isBefore(to)) {
                gaps.add(new Span(at, other.from.isBefore(to) ? other.from : to));
            }
            at = other.to.isAfter(at) ? other.to : at;
        }
        if (at.isBefore(to)) {
            gaps.add(new Span(at, to));
        }
        return gaps;
    }

    /** How much of this span the others cover, from 0 to 100. */
    public double percentCovered(List<Span> others) {
        long missing = without(others).stream()
                .mapToLong(gap -> gap.length().toMillis())
                .sum();
        return length().toMillis() <= 0 ? 0 : 100 - 100.0 * missing / length().toMillis();
    }

    /** The same times in order, with those that touch or overlap made one. */
    public static List<Span> joined(Collection<Span> spans) {
        List<Span> joined = new ArrayList<>();
        for (Span next : spans.stream().sorted(Comparator.comparing(Span::from)).toList()) {
            Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last == null || next.from.isAfter(last.to)) {
                joined.add(next);
            } else if (next.to.isAfter(last.to)) {
                joined.set(joined.size() - 1, new Span(last.from, next.to));
            }
        }
        return joined;
    }
}
