package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.submit.TypedFigures;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The forms that come before the confirmation of a change or a signal. */
record TaskForms(ViewContext context) {
    /** KILL is left to Cancel, which says what it does. */
    private static final List<String> SIGNALS = List.of("USR1", "USR2", "TERM", "INT", "HUP", "STOP", "CONT");

    void change(List<Task> tasks, List<Offer> offers) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        Input<TextField> time = form.text("submit.time", "");
        Input<TextField> queue = form.text("submit.queue", "");
        Input<TextField> qos = form.text("submit.qos", "");
        boolean anyWaits = tasks.stream().anyMatch(task -> task.state() == TaskState.PENDING);
        showPresent(time, tasks, task -> texts.formats().limit(task.wallSeconds(), Unit.SECONDS));
        showPresent(queue.onlyWhen(() -> anyWaits), tasks, Task::queue);
        showPresent(qos.onlyWhen(() -> anyWaits), tasks, Task::qos);
        time.hint(texts.get("tasks.change.hint"))
                .check(() -> Optional.of(Message.of("submit.notTime"))
                        .filter(any -> !time.text().isEmpty() && TypedFigures.time(time.text()) == null))
                .check(() -> Optional.of(Message.of("tasks.change.nothing"))
                        .filter(any -> (time.text() + queue.text() + qos.text()).isEmpty()));
        new ActionSheets(context)
                .edit(
                        title("action.task.change", offers),
                        form,
                        Sheet.Size.NARROW,
                        () -> WritePlan.of(
                                new TaskActions.Change(
                                        TypedFigures.time(time.text()),
                                        Names.blankToNull(queue.text()),
                                        Names.blankToNull(qos.text())),
                                offers));
    }

    void signal(List<Offer> offers) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        ComboBox<String> name = form.choice("action.fact.signal", SIGNALS, SIGNALS.get(0), signal -> "SIG" + signal)
                .control();
        ComboBox<TaskActions.Signal.Recipients> recipients = form.choice(
                        "action.fact.recipients",
                        List.of(TaskActions.Signal.Recipients.values()),
                        TaskActions.Signal.Recipients.ALL,
                        whom -> texts.get(
                                switch (whom) {
                                    case ALL -> "tasks.signal.all";
                                    case SCRIPT -> "tasks.signal.script";
                                    case STEPS -> "tasks.signal.steps";
                                }))
                .control();
        new ActionSheets(context)
                .edit(
                        title("action.task.signal", offers),
                        form,
                        Sheet.Size.NARROW,
                        () -> WritePlan.of(new TaskActions.Signal(name.getValue(), recipients.getValue()), offers)
                                .asDestructive());
    }

    private String title(String action, List<Offer> offers) {
        Texts texts = context.texts();
        String subject = offers.size() == 1
                ? offers.get(0).label()
                : texts.get(
                        "confirm.tasks", offers.stream().mapToLong(Offer::count).sum());
        return texts.get("tasks.formTitle", texts.get(action), subject);
    }

    /** An empty field shows the value that it leaves as it is, if all the tasks agree on one. */
    private static void showPresent(Input<TextField> field, List<Task> tasks, Function<Task, @Nullable String> value) {
        List<String> values = tasks.stream()
                .map(task -> Objects.toString(value.apply(task), ""))
                .distinct()
                .limit(2)
                .toList();
        field.control().setPromptText(values.size() == 1 ? values.get(0) : "");
    }
}
