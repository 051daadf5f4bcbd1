package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.RecordTab;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.stream.Stream;

/** What a waiting task's priority is made of. */
final class PriorityTab {
    private PriorityTab() {}

    static DetailTab of(ViewContext context) {
        return new RecordTab(
                new RecordTab.Content(
                        context.texts().get("field.priority"),
                        "Shift+P",
                        row -> row instanceof Task task
                                && task.state() == TaskState.PENDING
                                && context.backend().records().hasPriorityParts(task),
                        row -> read((Task) row, context)),
                context);
    }

    private static List<Detail.Line> read(Task task, ViewContext context) {
        Texts texts = context.texts();
        try {
            List<PriorityParts> found = context.backend().records().priorityParts(task);
            return found.isEmpty()
                    ? List.of(RecordTab.item(Shown.marked(Mark.OFF, texts.get("tasks.priority.none"))))
                    : found.stream()
                            .flatMap(priority -> lines(priority, context))
                            .toList();
        } catch (SourceException e) {
            return List.of(RecordTab.item(Shown.marked(Mark.BAD, texts.get(e.reason()))));
        }
    }

    private static Stream<Detail.Line> lines(PriorityParts priority, ViewContext context) {
        Texts texts = context.texts();
        Detail.Line heading = new Detail.Line(
                Detail.Style.HEADING,
                Shown.text(texts.get("tasks.priority.in", priority.total(), priority.queue())),
                RecordTab.readNow(context));
        return Stream.concat(
                Stream.of(heading),
                priority.parts().entrySet().stream()
                        .filter(part -> part.getValue() != 0)
                        .map(part -> new Detail.Line(
                                Detail.Style.FACT,
                                Shown.text(texts.word(part.getKey())),
                                Shown.bar(
                                        (double) part.getValue() / Math.max(1, priority.total()),
                                        texts.formats().number(part.getValue())))));
    }
}
