package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.system.UserTerminal;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;

/** The button that shows a row's commands for the user's terminal, to copy or to start there. */
public final class TerminalButton {
    private TerminalButton() {}

    /** It is hidden for a row whose sources know no command. */
    public static <R extends Row> RowAction<R> of(ViewContext context) {
        Records records = context.backend().records();
        return new RowAction<>(
                context.texts().get("terminal.button"),
                false,
                false,
                row -> !records.terminalCommands(row).isEmpty(),
                row -> Optional.empty(),
                rows -> show(rows.get(0).label(), records.terminalCommands(rows.get(0)), context));
    }

    /** Shows the first command, and a choice if there are several. Nothing starts before a click. */
    public static void show(String subject, List<TerminalCommand> commands, ViewContext context) {
        if (commands.isEmpty()) {
            return;
        }
        Texts texts = context.texts();
        UserTerminal terminal = UserTerminal.ofThisMachine();
        Form form = new Form(texts);
        ComboBox<TerminalCommand> choice = form.choice(
                        "terminal.what", commands, commands.get(0), command -> texts.get(command.title()))
                .control();
        Supplier<List<String>> words = () -> choice.getValue().words();
        TextArea line = form.code("terminal.command", terminal.line(words.get()), 5)
                .hint(texts.get("terminal.hint"))
                .check(() -> terminal.refusal(words.get()))
                .control();
        line.setEditable(false);
        line.setWrapText(true);
        choice.valueProperty().addListener((property, old, now) -> line.setText(terminal.line(words.get())));

        FormSheet sheet = new FormSheet(texts.get("terminal.title", subject), form, Sheet.Size.NARROW, context);
        sheet.onlyShows();
        sheet.button(texts.get("terminal.copy"), () -> {
            Styled.copy(line.getText());
            sheet.setNote(Shown.marked(Mark.DONE, texts.get("terminal.copied")));
        });
        sheet.button(
                        texts.get("terminal.open"),
                        () -> {
                            List<String> chosen = words.get();
                            form.setDisable(true);
                            context.background().call(() -> terminal.open(chosen), failure -> {
                                form.setDisable(false);
                                failure.ifPresentOrElse(
                                        reason -> sheet.setNote(Shown.marked(Mark.BAD, texts.get(reason))),
                                        sheet::close);
                            });
                        },
                        "accent")
                .disableProperty()
                .bind(form.disableProperty());
        sheet.open();
    }
}
