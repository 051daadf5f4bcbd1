package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The section of a task's detail pane that names the jobs it depends on. One that is still listed is a link. */
record DependencyLines(Task task, Fleet fleet, Texts texts) {
    private static final int LISTED = 32;

    void addTo(DetailBuilder detail, String text) {
        List<Dependency> all = Dependency.parse(text);
        List<Task> neighbours = fleet.tasks().stream()
                .filter(other -> Objects.equals(other.participant(), task.participant()))
                .toList();
        detail.section(
                "field.dependency",
                Dependency.oneIsEnough(text)
                        ? Shown.NOTHING.withAside(texts.get("tasks.after.oneIsEnough"))
                        : Shown.NOTHING);
        all.stream().limit(LISTED).forEach(one -> detail.item(job(one, neighbours), condition(one)));
        if (all.size() > LISTED) {
            detail.item(Shown.NOTHING.withAside(texts.get("detail.more", all.size() - LISTED)), Shown.NOTHING);
        }
    }

    private Shown job(Dependency one, List<Task> neighbours) {
        if (one.job().isEmpty()) {
            return Shown.text(one.type().equals("singleton") ? texts.get("tasks.after.namesakes") : one.type());
        }
        // An id is used again in time, so a job that has gone from the scheduler's list comes last.
        Optional<Task> found = neighbours.stream().filter(one::names).min(Comparator.comparing(Task::gone));
        ParticipantRef place = task.participant();
        if (found.isEmpty() || place == null) {
            return Shown.text(texts.get("tasks.after.unlisted", one.job()));
        }
        return Shown.text(found.get().name() + " (" + one.job() + ")")
                .linkedTo(
                        one.onWholeArray()
                                ? Link.toRows(
                                        RowKind.TASKS,
                                        Filter.on(place, fleet) + " " + Filter.term("arrayId", one.job()))
                                : Link.toRow(RowKind.TASKS, found.get().key()));
    }

    private Shown condition(Dependency one) {
        String words = switch (one.type()) {
            case "after" -> texts.get("tasks.after.start");
            case "afterok" -> texts.get("tasks.after.ok");
            case "afternotok" -> texts.get("tasks.after.notOk");
            case "afterany", "singleton" -> texts.get("tasks.after.any");
            case "aftercorr" -> texts.get("tasks.after.sameIndex");
            default -> one.job().isEmpty() ? "" : one.type();
        };
        String delayed = one.minutes().isEmpty() ? words : texts.get("tasks.after.delay", words, one.minutes());
        return switch (one.state()) {
            case "" -> Shown.text(delayed);
            case "unfulfilled" -> Shown.marked(Mark.WAITING, delayed);
            case "failed" -> Shown.marked(Mark.BAD, texts.get("tasks.after.never", delayed));
            default -> Shown.text(delayed).withAside(one.state());
        };
    }
}
