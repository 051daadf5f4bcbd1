package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.PastHoldings;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The charts of a task that has ended: its own cards, for the time in which it held them. */
record FinishedRun(Task task, Fleet fleet, Texts texts) {
    /** Memory is among the figures whatever was chosen before, since running out of it is the usual cause of a failure. */
    ChartFocus focus() {
        Instant ended = requireNonNullElse(task.ended(), fleet.time());
        return new ChartFocus(
                task.key() + "@" + task.ended(),
                Set.of(GpuMetric.LOAD, GpuMetric.MEMORY),
                requireNonNullElse(task.started(), ended),
                ended);
    }

    /** Where there is nothing to draw, the one group has no card and says why. */
    List<GpuCharts.Group> groups(List<PastHoldings.Holding> held) {
        List<GpuCharts.Group> groups = held.stream()
                .filter(holding -> holding.from().isBefore(holding.to()))
                .map(this::group)
                .toList();
        return groups.isEmpty() ? List.of(new GpuCharts.Group("", List.of(), false, null, whyNone(held))) : groups;
    }

    private GpuCharts.Group group(PastHoldings.Holding holding) {
        String remark = holding.shared()
                ? texts.get("chart.run.shared")
                : holding.inferred() ? texts.get("gpus.inferredCards") : texts.get("chart.run.own");
        return new GpuCharts.Group(
                holding.card().name(),
                List.of(holding.card()),
                false,
                new TimeRange(holding.from(), holding.to()),
                remark);
    }

    private String whyNone(List<PastHoldings.Holding> held) {
        if (!held.isEmpty()) {
            return texts.get("chart.run.brief");
        }
        ParticipantRef place = task.participant();
        return fleet.gpus().stream().anyMatch(card -> place == null || card.isOn(place.key()))
                ? texts.get("chart.run.unknown")
                : texts.get("chart.run.unmeasured");
    }
}
