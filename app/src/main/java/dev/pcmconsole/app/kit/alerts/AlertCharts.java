package dev.pcmconsole.app.kit.alerts;

import dev.pcmconsole.app.kit.chart.ChartFocus;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The chart of an alert's cause: which cards, which figures, and a time that takes in its start. */
public final class AlertCharts {
    /** What is shown on either side of an alert that is over. */
    private static final Duration MARGIN = Duration.ofMinutes(10);

    private AlertCharts() {}

    /** Empty for an alert whose cause is not charted. */
    public static Optional<ChartFocus> focus(Alert alert) {
        Set<GpuMetric> metrics = switch (alert.finding().rule()) {
            case GPU_HOT -> Set.of(GpuMetric.TEMPERATURE, GpuMetric.POWER);
            case GPU_IDLE -> Set.of(GpuMetric.LOAD, GpuMetric.MEMORY);
            case GPU_FAULTY -> Set.of(GpuMetric.LOAD, GpuMetric.TEMPERATURE);
            case ALERTMANAGER ->
                alert.finding().board() == Board.GPUS ? Set.of(GpuMetric.LOAD, GpuMetric.TEMPERATURE) : Set.of();
            default -> Set.of();
        };
        Instant resolved = alert.resolved();
        if (metrics.isEmpty()) {
            return counts(alert);
        }
        return Optional.of(
                resolved == null
                        ? new ChartFocus(alert.key(), metrics, alert.since(), null)
                        : new ChartFocus(alert.key(), metrics, alert.since().minus(MARGIN), resolved.plus(MARGIN)));
    }

    private static Optional<ChartFocus> counts(Alert alert) {
        ParticipantRef place = alert.participant();
        TrendData.Kind kind = switch (alert.finding().rule()) {
            case NODE_DOWN -> TrendData.Kind.NODES;
            case QUEUE_BACKED_UP, QUEUE_CLOSED, QUOTA_FULL, TASK_PENDING -> TrendData.Kind.TASKS;
            default -> null;
        };
        return kind == null || place == null || !alert.active()
                ? Optional.empty()
                : Optional.of(
                        new ChartFocus(alert.key(), Set.of(), alert.since(), null, new ChartFocus.Counts(kind, place)));
    }

    /** That of the most urgent active alert about a card. */
    public static Optional<ChartFocus> focus(String cardKey, Fleet fleet) {
        return fleet.alerts().stream()
                .filter(alert -> alert.active()
                        && alert.finding().board() == Board.GPUS
                        && alert.finding().members().contains(cardKey))
                .min(Alert.URGENCY)
                .flatMap(AlertCharts::focus);
    }

    /** A line for each card that is evidence for these alerts. */
    public static List<GpuCharts.Group> groups(List<Alert> alerts, Fleet fleet) {
        Set<String> keys = alerts.stream()
                .flatMap(alert -> alert.finding().members().stream())
                .collect(Collectors.toSet());
        return GpuCharts.each(
                fleet.gpus().stream()
                        .filter(card -> keys.contains(card.key()))
                        .sorted(Comparator.comparing(Gpu::name, Names::compare))
                        .toList(),
                false);
    }

    /** Where opening an alert leads: to the row that it is about, unless several cards have their chart under the alert. */
    public static Link target(Alert alert) {
        Link link = alert.finding().link();
        return link == null || (link.key() == null && link.kind() == RowKind.GPUS)
                ? Link.toRow(RowKind.ALERTS, alert.key())
                : link;
    }
}
