package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.Throttle;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One card's faults and throttling. Some metrics never go back to zero, so they count only where they differ from an
 * earlier reading.
 */
final class HealthSignals {
    /** Figures that are judged against their value of some time ago. */
    record Lookback(Duration ago, Set<Figure> figures) {}

    static final List<Lookback> LOOKBACKS = List.of(
            new Lookback(Duration.ofHours(1), EnumSet.of(Figure.XID_CODE, Figure.XID_COUNT, Figure.ECC_TOTAL)),
            new Lookback(Duration.ofMinutes(2), EnumSet.of(Figure.POWER_CAPPED_TIME, Figure.HEAT_CAPPED_TIME)));

    private record Key(Gauge gauge, String detail) {}

    private final Map<Key, Double> now = new LinkedHashMap<>();
    private final Map<Key, Double> before = new HashMap<>();

    /** Whether a value could mean trouble. Only those are kept, which saves memory since most cards have none. */
    static boolean isSign(Gauge gauge, double value) {
        return gauge.figure() == Figure.HEALTH ? value == 0 : value > 0;
    }

    void add(Gauge gauge, Map<String, String> series, double value, boolean earlier) {
        (earlier ? before : now).merge(new Key(gauge, gauge.detailOf(series)), value, Math::max);
    }

    boolean needs(Lookback lookback) {
        return now.keySet().stream()
                .anyMatch(key -> lookback.figures().contains(key.gauge().figure()));
    }

    void describe(GpuBuilder card) {
        Set<GpuFault> faults = new LinkedHashSet<>();
        Set<Throttle> throttles = EnumSet.noneOf(Throttle.class);
        now.forEach((key, value) -> {
            Double earlier = before.get(key);
            boolean grew = earlier != null && value > earlier;
            long number = Math.round(value);
            switch (key.gauge().figure()) {
                case HEALTH -> faults.add(new GpuFault(GpuFault.Kind.UNHEALTHY, null));
                case ERROR_CODE -> faults.add(new GpuFault(GpuFault.Kind.VENDOR_ERROR, number));
                case ROW_REMAP_FAILED -> faults.add(new GpuFault(GpuFault.Kind.ROW_REMAP, null));
                case RESET_PENDING -> faults.add(new GpuFault(GpuFault.Kind.NEEDS_RESET, null));
                case RECOVERY_ACTION -> faults.add(GpuFault.ofNvidiaRecovery(number));
                case ECC_SINCE_RESET -> faults.add(new GpuFault(GpuFault.Kind.ECC, number));
                case ECC_TOTAL -> addIf(grew, faults, new GpuFault(GpuFault.Kind.ECC, number));
                case XID_CODE, XID_COUNT -> {
                    Long code = key.gauge().figure() == Figure.XID_CODE ? Long.valueOf(number) : code(key.detail());
                    // An XID series may appear only with its first error, so one that had no earlier value is a new
                    // fault.
                    if (value.equals(earlier)) {
                        card.pastXid(code);
                    } else {
                        faults.add(new GpuFault(GpuFault.Kind.XID, code));
                    }
                }
                case CLOCK_REASONS -> throttles.addAll(Throttle.ofNvidiaMask(number));
                case POWER_CAPPED -> throttles.add(Throttle.POWER);
                case HEAT_CAPPED -> throttles.add(Throttle.THERMAL);
                case HARDWARE_CAPPED -> throttles.add(Throttle.HARDWARE);
                case POWER_CAPPED_TIME -> addIf(grew, throttles, Throttle.POWER);
                case HEAT_CAPPED_TIME -> addIf(grew, throttles, Throttle.THERMAL);
                default -> throw new IllegalArgumentException(key.gauge().metric());
            }
        });
        card.faults(faults.stream().sorted(Comparator.comparing(GpuFault::id)).toList())
                .throttles(List.copyOf(throttles));
    }

    private static <T> void addIf(boolean condition, Set<T> set, T item) {
        if (condition) {
            set.add(item);
        }
    }

    private static @Nullable Long code(String label) {
        return label.matches("\\d{1,9}") ? Long.valueOf(label) : null;
    }
}
