package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.submit.ScriptFiles;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.task.Task;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A task's batch script. It is fetched only when looked at. */
final class ScriptTab implements DetailTab {
    private final ViewContext context;
    private final ShownNode state = new ShownNode(null).wrapping();
    private final TextArea text = Styled.as(new TextArea(), "code");
    private final VBox node = Styled.as(new VBox(state, text), "gapped");
    private @Nullable Task wanted;
    private boolean fetching;

    ScriptTab(ViewContext context) {
        this.context = context;
        text.setId("task-script");
        text.setEditable(false);
        text.setAccessibleText(label());
        VBox.setVgrow(text, Priority.ALWAYS);
    }

    @Override
    public String label() {
        return context.texts().get("submit.script");
    }

    @Override
    public Optional<String> key() {
        return Optional.of("B");
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public boolean offers(Row row) {
        return row instanceof Task task && context.backend().records().hasScripts(task);
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        if (wanted == null || !wanted.key().equals(row.key())) {
            wanted = (Task) row;
            say(Mark.WAITING, Message.of("detail.record.loading"));
            fetch();
        }
    }

    @Override
    public void hide() {
        wanted = null;
    }

    /** One call at a time, so that holding an arrow key does not ask for every row that it passes. */
    private void fetch() {
        Task task = wanted;
        if (fetching || task == null) {
            return;
        }
        fetching = true;
        context.background()
                .ask(
                        () -> context.backend().records().script(task),
                        script -> arrived(
                                task,
                                () -> script.ifPresentOrElse(
                                        this::showScript, () -> say(Mark.OFF, Message.of("tasks.noScript")))),
                        reason -> arrived(task, () -> say(Mark.BAD, reason)));
    }

    private void arrived(Task task, Runnable show) {
        fetching = false;
        if (wanted != null && wanted.key().equals(task.key())) {
            show.run();
        } else {
            fetch();
        }
    }

    private void showScript(String script) {
        int limit = ScriptFiles.MOST_BYTES;
        if (script.length() > limit) {
            say(Mark.WARNING, Message.of("tasks.scriptCut", limit >> 10));
        }
        text.setText(script.substring(0, Math.min(limit, script.length())));
        Styled.show(state, script.length() > limit);
        Styled.show(text, true);
    }

    private void say(Mark mark, Message words) {
        state.set(Shown.marked(mark, context.texts().get(words)));
        Styled.show(state, true);
        Styled.show(text, false);
    }
}
