package dev.pcmconsole.app.kit.alerts;

import dev.pcmconsole.app.kit.chart.ChartFocus;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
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
            default -> Set.of();
        };
        Instant resolved = alert.resolved();
        if (metrics.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                resolved == null
                        ? new ChartFocus(alert.key(), metrics, alert.since(), null)
                        : new ChartFocus(alert.key(), metrics, alert.since().minus(MARGIN), resolved.plus(MARGIN)));
    }

    /** That of the most urgent active alert about a card. */
    public static Optional<ChartFocus> focus(String cardKey, Fleet fleet) {
        return fleet.alerts().stream()
                .filter(alert -> alert.active()
                        && alert.finding().rule().board() == Board.GPUS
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

    /** Where opening an alert leads. A link to one card opens on the chart already; several cards have it under the alert. */
    public static Link target(Alert alert) {
        Link link = alert.finding().link();
        return link == null || (link.key() == null && focus(alert).isPresent())
                ? Link.toRow(RowKind.ALERTS, alert.key())
                : link;
    }
}
