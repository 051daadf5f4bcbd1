package dev.pcmconsole.services.prometheus;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.gpu.Gpu;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The metric and label names of one family of exporters. Where it has several for one thing, the first wins. */
final class Exporter {
    enum Trait {
        /** -1 means that the reading failed. */
        MINUS_ONE_FAILS,
        /** It dates its samples itself, so Prometheus serves them for five minutes after they end. */
        DATES_SAMPLES,
        /** Every card has a partition, and only the first of them has the card's load. */
        LOAD_ON_FIRST_PARTITION,
        /** Only its info series has the card's index. */
        INDEX_ON_INFO_ONLY,
        /** The memory that the driver reserves is not counted as used. */
        LEAVES_OUT_RESERVE,
        /** An empty card reports a few GiB as used. */
        LARGE_RESERVE
    }

    /** DCGM's "no value" as 32 bits, as a float and as 64 bits. The next three numbers are its other errors. */
    private static final double[] BLANKS = {0x7FFF_FFF0, 0x1p47, 0x1p63};

    private final String name;
    private final List<Gauge> gauges;
    private final Map<LabelRole, List<String>> labels = new EnumMap<>(LabelRole.class);
    private final Pattern ownName;
    private final int port;
    private final Set<Trait> traits;
    private final Map<String, Integer> positions = new HashMap<>();
    private final int[][] byFigure;

    /**
     * @param labelNames such as {@code host=hostname,Hostname index=gpu}, under the names of {@link LabelRole}
     * @param ownName matches the job or pod of the exporter itself
     * @param port where it listens by default
     */
    Exporter(
            String name, String prefix, List<Gauge> own, String labelNames, String ownName, int port, Trait... traits) {
        this.name = name;
        this.ownName = Pattern.compile(ownName, Pattern.CASE_INSENSITIVE);
        this.port = port;
        this.traits = Set.of(traits);
        gauges = own.stream().map(gauge -> gauge.after(prefix)).toList();
        gauges.forEach(gauge -> positions.put(gauge.metric(), positions.size()));
        Pattern.compile("(\\w+)=(\\S+)")
                .matcher(labelNames)
                .results()
                .forEach(pair -> labels.put(
                        LabelRole.valueOf(pair.group(1).toUpperCase(Locale.ROOT)),
                        List.of(pair.group(2).split(","))));
        byFigure = Arrays.stream(Figure.values())
                .map(figure -> IntStream.range(0, gauges.size())
                        .filter(i -> gauges.get(i).figure() == figure)
                        .toArray())
                .toArray(int[][]::new);
    }

    String name() {
        return name;
    }

    List<Gauge> gauges() {
        return gauges;
    }

    List<Gauge> gauges(Set<Figure> figures) {
        return gauges.stream().filter(gauge -> figures.contains(gauge.figure())).toList();
    }

    @Nullable
    Gauge gauge(@Nullable String metric) {
        Integer position = positions.get(metric);
        return position == null ? null : gauges.get(position);
    }

    int positionOf(Gauge gauge) {
        return requireNonNull(positions.get(gauge.metric()));
    }

    int[] positionsOf(Figure figure) {
        return byFigure[figure.ordinal()];
    }

    List<String> labels(LabelRole meaning) {
        return labels.getOrDefault(meaning, List.of());
    }

    @Nullable
    String read(LabelRole meaning, Map<String, String> series) {
        List<String> names = labels(meaning);
        // It is called for every series, and an iterator would be a twentieth of a round's garbage.
        for (int i = 0; i < names.size(); i++) {
            String value = series.get(names.get(i));
            if (value != null
                    && !value.isBlank()
                    && !value.equals("NA")
                    && !value.equals("N/A")
                    && !value.equals("[N/A]")) {
                return value;
            }
        }
        return null;
    }

    /** In the figure's unit, or NaN for an error code or an impossible value. Nothing is clamped. */
    double value(Gauge gauge, double reported) {
        for (double blank : BLANKS) {
            // 2 GiB of memory lies just above the first of them.
            if (reported >= blank && reported <= blank + 3) {
                return Double.NaN;
            }
        }
        double value = reported * gauge.scale();
        return gauge.figure().isPossible(value) && !(reported == -1 && has(Trait.MINUS_ONE_FAILS)) ? value : Double.NaN;
    }

    /** See {@link Gpu#baselineBytes}. */
    @Nullable
    Long baselineBytes() {
        if (has(Trait.LARGE_RESERVE)) {
            return 4L << 30;
        }
        return has(Trait.LEAVES_OUT_RESERVE) ? Gpu.SMALL_BASELINE_BYTES : null;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean isCalled(String jobOrPod) {
        return ownName.matcher(jobOrPod).find();
    }

    boolean listensAt(String instance) {
        return instance.endsWith(":" + port);
    }
}
