package dev.pcmconsole.app.kit.chart;

import static java.util.Objects.requireNonNullElse;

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

/** The GPU charts of a node, a task or a serving job, a line for each of its cards. A finished task has those of its own run. */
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
                || (row instanceof Task task && (task.gpuLoad() != null || ranOnCards(task)))
                || (row instanceof ServingJob job && job.gpuLoad() != null);
    }

    private static boolean ranOnCards(Task task) {
        return (task.state().finished() || task.gone())
                && task.started() != null
                && (task.sharesGpu() || requireNonNullElse(task.gpus(), 0L) > 0);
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
        if (row instanceof Task task && ranOnCards(task)) {
            FinishedRun run = new FinishedRun(task, fleet.whole(), context.texts());
            node().show(
                            fleet.whole(),
                            run.focus(),
                            () -> run.groups(context.backend().past().cardsOf(task, fleet.whole())));
            return;
        }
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
