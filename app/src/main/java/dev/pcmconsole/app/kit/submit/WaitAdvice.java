package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.advice.SizeFit;
import dev.pcmconsole.model.advice.Wait;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a waiting task's detail pane that say why it waits, and where it would fit. */
public record WaitAdvice(Task task, Fleet fleet, Texts texts, DetailBuilder detail) {
    private static final int WITH_ROOM = 5;
    private static final int WITHOUT_ROOM = 5;
    private static final int REASONS = 3;

    public void whyItWaits() {
        Wait wait = Wait.of(task, fleet, Room.of(fleet));
        List<String> sentences = new ArrayList<>();
        if (wait.stated() != null) {
            sentences.add(texts.get(wait.stated()));
        }
        if (wait.inferred() != null) {
            sentences.add(texts.get("advice.inferred", wait.inferred()));
        }
        if (sentences.isEmpty()) {
            sentences.add(
                    task.reason() == null ? texts.get("advice.wait.noReason") : texts.get("advice.wait.unexplained"));
        }
        List<String> notes = new ArrayList<>();
        if (task.reason() != null) {
            notes.add(texts.get("tasks.reason", task.reason()));
        }
        if (task.expectedStart() != null) {
            notes.add(texts.get("tasks.expected", texts.formats().time(task.expectedStart())));
        }
        detail.callout(texts.get("tasks.whyWaits"), String.join(" ", sentences), String.join(" · ", notes));
    }

    /**
     * Lists other queues, and sizes on offer, in which the task would fit. It is skipped for AI tasks that state no request, as many do not.
     */
    public void whereItWouldFit() {
        if (task.state() != TaskState.PENDING || (task.kind() != TaskKind.HPC && task.cpus() == null)) {
            return;
        }
        List<Fit> fits = Fit.rank(
                task,
                Room.of(fleet).stream().filter(room -> !waitsIn(room.queue())).toList());
        Map<Boolean, List<Fit>> byRoom =
                fits.stream().collect(Collectors.partitioningBy(fit -> fit.verdict() == Fit.Verdict.NOW));
        List<Fit> shown = Stream.concat(
                        requireNonNull(byRoom.get(true)).stream().limit(WITH_ROOM),
                        requireNonNull(byRoom.get(false)).stream().limit(WITHOUT_ROOM))
                .toList();
        detail.section("advice.where", Shown.NOTHING.withAside(texts.get("advice.where.note")));
        shown.forEach(fit -> detail.item(
                FitWords.queue(fit)
                        .linkedTo(Link.toRow(RowKind.QUEUES, fit.queue().key())),
                FitWords.verdict(fit, texts)));
        rest(fits.stream().filter(fit -> !shown.contains(fit)).toList());
        sizes();
        if (!fits.isEmpty() && (task.gpus() == null || task.cpus() == null)) {
            detail.item(Shown.NOTHING.withAside(texts.get("advice.where.partRequest")), Shown.NOTHING);
        }
    }

    private void sizes() {
        SizeFit.rank(task, fleet).stream()
                .limit(WITH_ROOM)
                .forEach(fit -> detail.item(
                        FitWords.size(fit)
                                .linkedTo(Link.toRow(
                                        RowKind.PARTICIPANTS, fit.cluster().key())),
                        Shown.NOTHING.withAside(texts.get(fit.why()))));
    }

    /** Counts the queues that are not listed, by the commonest reasons. */
    private void rest(List<Fit> fits) {
        Map<Message, Long> counts = fits.stream()
                .collect(Collectors.groupingBy(
                        fit -> fit.verdict() == Fit.Verdict.NOW ? Message.of("advice.fit.room") : fit.why(),
                        LinkedHashMap::new,
                        Collectors.counting()));
        List<Map.Entry<Message, Long>> commonest = counts.entrySet().stream()
                .sorted(Map.Entry.<Message, Long>comparingByValue().reversed())
                .limit(REASONS)
                .toList();
        commonest.forEach(reason -> more(reason.getValue(), texts.get(reason.getKey())));
        long others =
                fits.size() - commonest.stream().mapToLong(Map.Entry::getValue).sum();
        if (others > 0) {
            more(others, "");
        }
    }

    private void more(long queues, String why) {
        detail.item(
                Shown.text(texts.get("advice.where.more", queues)).linkedTo(Link.toRows(RowKind.QUEUES, "")),
                Shown.NOTHING.withAside(why));
    }

    private boolean waitsIn(Queue queue) {
        return task.isOn(queue.participant().key()) && task.queues().contains(queue.name());
    }
}
