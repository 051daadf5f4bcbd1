package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.quotas.QuotaLines;
import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.advice.Line;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.util.List;

/** The figures behind a task's wait: the limit and what fills it, the reservation in its way, and the tasks ahead. */
record WaitLines(Task task, Fleet fleet, Presenter show, DetailBuilder detail) {
    /** False if it added nothing. */
    boolean add() {
        Blocker blocker = task.blockedBy();
        ParticipantRef place = task.participant();
        if (task.state() != TaskState.PENDING || place == null) {
            return false;
        }
        List<QuotaLimit> limits = fleet.quotas().stream()
                .filter(row -> blocker != null && row.key().equals(blocker.quota()))
                .toList();
        QuotaLines quotas = new QuotaLines(show);
        for (QuotaLimit limit : limits) {
            detail.section("field.limit");
            quotas.item(limit, "", detail);
            if (blocker != null && !blocker.permanent()) {
                quotas.filledBy(limit, fleet, detail);
            }
        }
        List<Reservation> reserved = fleet.reservations().stream()
                .filter(row ->
                        blocker != null && row.isOn(place.key()) && row.name().equals(blocker.reservation()))
                .toList();
        new ReservationLines(show.texts()).list("field.reservation", reserved, fleet, detail);
        List<Line> lines = Line.of(task, fleet);
        lines.forEach(line -> addLine(line, place));
        return !limits.isEmpty() || !reserved.isEmpty() || !lines.isEmpty();
    }

    private void addLine(Line line, ParticipantRef place) {
        Texts texts = show.texts();
        detail.section("tasks.line")
                .fact(
                        "tasks.line.place",
                        Shown.text(texts.get("tasks.line.of", line.place(), line.length()))
                                .withAside(line.queue()))
                .ifKnown("quota.counts", SourceNotes.mayHideJobs(place, fleet) ? texts.get("quota.visibleOnly") : null)
                .fact("field.priority", show.quantity(task.priority(), Unit.CODE))
                .list(
                        "tasks.line.ahead",
                        RowKind.TASKS,
                        line.ahead(),
                        Filter.on(place, fleet) + " " + Filter.term("queue", line.queue()) + " state:pending priority>="
                                + task.priority(),
                        other -> show.quantity(other.priority(), Unit.CODE)
                                .withAside(other.blockedBy() == null ? "" : texts.get("tasks.line.blocked")));
    }
}
