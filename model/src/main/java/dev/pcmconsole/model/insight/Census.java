package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.FrameRing;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fleet's allocation, work and node states at one instant, small enough to keep and to chart.
 *
 * @param counts of each participant, and of each tenant that has work on one. A figure that was unknown or stale is
 *     absent. Tasks that have no single participant are counted under {@link #UNPLACED}
 */
public record Census(Instant time, Map<Scope, Map<Measure, Double>> counts) {
    /** How far back censuses are charted. */
    public static final Duration SPAN = FrameRing.SPAN;

    public static final String UNPLACED = "";

    /** The most pairs of a participant and a tenant that a kept census holds. */
    public static final int MOST_TENANTS = 300;

    public static Census of(Fleet fleet, Instant time) {
        return new Census(time, CensusTally.of(fleet));
    }

    /** Keeps the tenants with the most work. The figures of the others become unknown, and not zero. */
    public Census bounded() {
        List<Scope> omitted = counts.entrySet().stream()
                .filter(entry -> entry.getKey().tenant() != null)
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().getOrDefault(Measure.GPUS_HELD, 0.0)
                        - entry.getValue().getOrDefault(Measure.RUNNING, 0.0)
                        - entry.getValue().getOrDefault(Measure.PENDING, 0.0)))
                .skip(MOST_TENANTS)
                .map(Map.Entry::getKey)
                .toList();
        Map<Scope, Map<Measure, Double>> kept = new HashMap<>(counts);
        for (Scope scope : omitted) {
            kept.remove(scope);
            kept.computeIfPresent(new Scope(scope.participant(), null), (site, before) -> {
                Map<Measure, Double> after = new EnumMap<>(before);
                after.merge(Measure.TENANTS_OMITTED, 1.0, Double::sum);
                return after;
            });
        }
        return new Census(time, Map.copyOf(kept));
    }

    /** One participant's figure, or a tenant's share of it. NaN is unknown. */
    double count(String participant, @Nullable String tenant, Measure measure) {
        Map<Measure, Double> site = counts.getOrDefault(new Scope(participant, null), Map.of());
        if (tenant == null || !measure.ofTenant()) {
            return site.getOrDefault(measure, Double.NaN);
        }
        Map<Measure, Double> own = counts.get(new Scope(participant, tenant));
        if (own != null) {
            return own.getOrDefault(measure, 0.0);
        }
        return site.containsKey(Measure.RUNNING) && !site.containsKey(Measure.TENANTS_OMITTED) ? 0 : Double.NaN;
    }
}
