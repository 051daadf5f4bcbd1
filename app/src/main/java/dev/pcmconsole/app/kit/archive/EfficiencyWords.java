package dev.pcmconsole.app.kit.archive;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.Task;

/** A finished task's efficiency, with the figure that it comes from. */
public final class EfficiencyWords {
    private EfficiencyWords() {}

    public static Shown cpu(Task task, Presenter show) {
        Double percent = task.cpuEfficiencyPercent();
        return percent == null
                ? Shown.text(null)
                : show.percent(percent)
                        .withAside(of(show.texts().get("common.cores", requireNonNull(task.cpus())), show));
    }

    public static Shown memory(Task task, Presenter show) {
        Double percent = task.memoryEfficiencyPercent();
        return percent == null
                ? Shown.text(null)
                : show.percent(percent)
                        .withAside(
                                of(show.quantity(task.memoryBytes(), Unit.BYTES).text(), show));
    }

    private static String of(String given, Presenter show) {
        return show.texts().get("accounting.of", given);
    }
}
