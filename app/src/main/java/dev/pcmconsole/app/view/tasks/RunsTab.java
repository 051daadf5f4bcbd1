package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.archive.ArchiveTab;
import dev.pcmconsole.app.kit.archive.EfficiencyWords;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What accounting holds of a job: each of its runs, with their steps and what they used. */
final class RunsTab extends ArchiveTab {
    private static final int MOST_RUNS = 20;
    private static final int MOST_STEPS = 50;

    private final Presenter show;

    RunsTab(ViewContext context) {
        super(context);
        show = context.presenter();
    }

    @Override
    public String label() {
        return texts.get("accounting.runs");
    }

    @Override
    public boolean offers(Row row) {
        return row instanceof Task task && context.backend().archive().mayHaveRuns(task);
    }

    @Override
    protected List<Detail.Line> read(Row row, BooleanSupplier stillWanted) throws SourceException {
        Optional<List<TaskRun>> found = context.backend().archive().runs((Task) row);
        List<TaskRun> runs = found.orElse(List.of());
        if (runs.isEmpty()) {
            return List.of(item(Shown.marked(
                    Mark.OFF, found.isEmpty() ? texts.get("accounting.absent") : texts.get("accounting.noRuns"))));
        }
        List<Detail.Line> lines = new ArrayList<>();
        for (int index = runs.size() - 1; index >= Math.max(0, runs.size() - MOST_RUNS); index--) {
            Task run = runs.get(index).task();
            lines.add(new Detail.Line(
                    Detail.Style.HEADING,
                    Shown.text(texts.get("accounting.run", index + 1, runs.size())),
                    show.state(run)));
            lines.add(fact("field.started", show.time(run.started())));
            lines.add(fact("field.elapsedSeconds", show.quantity(run.elapsedSeconds(), Unit.SECONDS)));
            lines.add(fact("field.hosts", Shown.text(Names.blankToNull(hosts(run)))));
            lines.add(fact("field.cpuEfficiencyPercent", EfficiencyWords.cpu(run, show)));
            lines.add(fact("field.memoryEfficiencyPercent", EfficiencyWords.memory(run, show)));
            List<TaskRun.Step> steps = runs.get(index).steps();
            steps.stream().limit(MOST_STEPS).map(this::step).forEach(lines::add);
            if (steps.size() > MOST_STEPS) {
                lines.add(item(Shown.NOTHING.withAside(texts.get("detail.more", steps.size() - MOST_STEPS))));
            }
        }
        return lines;
    }

    private String hosts(Task run) {
        int listed = Math.min(8, run.hosts().size());
        String names = String.join(", ", run.hosts().subList(0, listed));
        return listed == run.hosts().size()
                ? names
                : names + " " + texts.get("detail.more", run.hosts().size() - listed);
    }

    private Detail.Line step(TaskRun.Step step) {
        Formats formats = texts.formats();
        Double cpu = step.measured().cpuSeconds();
        Long memory = step.measured().peakMemoryBytes();
        Long code = step.exitCode();
        Long signal = step.exitSignal();
        String words = Stream.of(
                        step.name().equals(step.id()) ? null : step.name(),
                        step.state(),
                        code == null || code == 0 ? null : texts.get("history.exit", code.toString()),
                        signal == null ? null : texts.get("accounting.signal", signal.toString()),
                        formats.quantity(step.elapsedSeconds(), Unit.SECONDS),
                        cpu == null ? null : texts.get("accounting.cpuTime", formats.quantity(cpu, Unit.SECONDS)),
                        memory == null ? null : formats.quantity(memory, Unit.BYTES))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
        return new Detail.Line(
                Detail.Style.FACT, Shown.text(texts.get("accounting.step", step.id())), Shown.text(words));
    }

    private Detail.Line fact(String key, Shown value) {
        return new Detail.Line(Detail.Style.FACT, Shown.text(texts.get(key)), value);
    }
}
