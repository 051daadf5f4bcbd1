package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The GPU charts of a node, a task or a serving job, a line for each of its cards. */
public final class ChartsTab implements DetailTab {
    private final ViewContext context;
    private @Nullable ChartStrip strip;

    public ChartsTab(ViewContext context) {
        this.context = context;
    }

    @Override
    public String label() {
        return context.texts().get("chart.tab");
    }

    @Override
    public boolean offers(Row row) {
        return (row instanceof dev.pcmconsole.model.site.Node node && node.gpuLoad() != null)
                || (row instanceof Task task && task.gpuLoad() != null)
                || (row instanceof ServingJob job && job.gpuLoad() != null);
    }

    @Override
    public ChartStrip node() {
        if (strip == null) {
            strip = ChartStrip.stacked(List.of(GpuMetric.LOAD, GpuMetric.MEMORY), context);
        }
        return strip;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        boolean holder = row instanceof Task || row instanceof ServingJob;
        Predicate<Gpu> own = holder
                ? card -> card.owners().stream()
                        .anyMatch(owner -> row.key().equals(row instanceof Task ? owner.task() : owner.serving()))
                : card -> row.name().equals(card.node()) && Objects.equals(row.participant(), card.participant());
        node().show(
                        fleet.whole(),
                        () -> GpuCharts.each(
                                fleet.whole().gpus().stream()
                                        .filter(own)
                                        .sorted(Comparator.comparing(Gpu::name, Names::compare))
                                        .toList(),
                                holder));
    }
}
