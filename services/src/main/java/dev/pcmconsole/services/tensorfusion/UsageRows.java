package dev.pcmconsole.services.tensorfusion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The rows of a reply from the table of cards' usage. Its share of memory and its TFLOPS are always 0, and not read. */
final class UsageRows {
    private record Column(GpuMetric metric, String name, double most) {}

    private static final List<Column> FIGURES = List.of(
            new Column(GpuMetric.LOAD, "compute_percentage", 100),
            new Column(GpuMetric.MEMORY, "memory_bytes", 1e13),
            new Column(GpuMetric.TEMPERATURE, "temperature", 200),
            new Column(GpuMetric.POWER, "power_usage", 10_000));

    static final List<String> COLUMNS = FIGURES.stream().map(Column::name).toList();

    record Row(Instant time, String card, Map<GpuMetric, Double> figures) {}

    private final JsonNode rows;
    private final List<String> names = new ArrayList<>();
    private int time = -1;
    private TimeUnit unit = TimeUnit.MILLISECONDS;

    UsageRows(JsonNode records) {
        rows = records.path("rows");
        for (JsonNode column : records.at("/schema/column_schemas")) {
            String type = column.path("data_type").asText();
            if (time < 0 && type.matches("Timestamp(Second|(Milli|Micro|Nano)second)")) {
                time = names.size();
                unit = TimeUnit.valueOf(type.substring("Timestamp".length()).toUpperCase(Locale.ROOT) + "S");
            }
            names.add(column.path("name").asText());
        }
    }

    String timeColumn() {
        return time < 0 ? "" : names.get(time);
    }

    /** Oldest first. */
    List<Row> rows() {
        int uuid = names.indexOf("uuid");
        return rows.valueStream()
                .filter(row ->
                        row.path(time).isIntegralNumber() && row.path(uuid).isTextual())
                .map(row -> new Row(
                        Instant.ofEpochMilli(unit.toMillis(row.path(time).asLong())),
                        Gpu.keyOf(row.path(uuid).asText()),
                        figures(row)))
                .sorted(Comparator.comparing(Row::time))
                .toList();
    }

    List<GpuFrame> frames(Duration step, Set<String> cards) {
        CardIndex index = new CardIndex(cards);
        Map<Instant, GpuFrame.Builder> frames = new LinkedHashMap<>();
        for (Row row : rows()) {
            if (cards.contains(row.card())) {
                GpuFrame.Builder frame =
                        frames.computeIfAbsent(row.time(), at -> new GpuFrame.Builder(at, step, index));
                row.figures().forEach((metric, value) -> frame.set(index.of(row.card()), metric, value));
            }
        }
        return frames.values().stream().map(GpuFrame.Builder::build).toList();
    }

    private Map<GpuMetric, Double> figures(JsonNode row) {
        Map<GpuMetric, Double> figures = new EnumMap<>(GpuMetric.class);
        FIGURES.forEach(column -> Optional.ofNullable(
                        JsonValues.number(row.path(names.indexOf(column.name())), column.most()))
                .ifPresent(value -> figures.put(column.metric(), value)));
        return figures;
    }
}
