package dev.pcmconsole.app.kit.connections;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Survey;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The dialogs that add, edit, test, log in and remove a connection. */
public final class ConnectionDialogs {
    private record Opening(
            String title,
            @Nullable String name,
            boolean signingIn,
            ConfigStore.Loaded loaded,
            boolean hasKeyring,
            Suggestions found) {}

    private final ViewContext context;
    private final Texts texts;
    private final Connections connections;
    private final ActionSheets actions;

    public ConnectionDialogs(ViewContext context) {
        this.context = context;
        texts = context.texts();
        connections = context.backend().connections();
        actions = new ActionSheets(context);
    }

    public void add() {
        openForm(texts.get("connections.add.title"), null, false);
    }

    public void edit(String name) {
        openForm(texts.get("connections.edit.title", name), name, false);
    }

    public void signIn(String name) {
        openForm(texts.get("connections.signIn.title", name), name, true);
    }

    public void test(String name) {
        test(name, () -> connections.test(name, new PromptSheets(context)));
    }

    public void saveReport() {
        context.files()
                .saveAs("pcm-console-report.json")
                .ifPresent(file -> actions.fetch(
                        texts.get("doctor.report.title"),
                        () -> {
                            Survey survey = connections.survey(new PromptSheets(context));
                            try {
                                AtomicFiles.write(file, out -> out.write(survey.report()));
                                return Shown.marked(Mark.DONE, texts.get("doctor.report.saved", file.toString()));
                            } catch (IOException e) {
                                return Shown.marked(
                                        Mark.BAD, texts.get("table.notExported", TextFiles.explain(file, e)));
                            }
                        },
                        context.notices()));
    }

    public void logIn(String name) {
        actions.fetch(
                texts.get("ssh.logIn.title", name),
                () -> {
                    connections.logIn(name, new PromptSheets(context));
                    return Shown.marked(Mark.DONE, texts.get("doctor.logIn.good", name));
                },
                context.notices());
    }

    public void remove(String name) {
        String title = texts.get("connections.remove.title", name);
        actions.fetch(title, connections::load, loaded -> {
            Label words = new Label(
                    texts.get("connections.remove.why", connections.file().toString()));
            words.setWrapText(true);
            Sheet sheet = new Sheet(title, words, Sheet.Size.NARROW);
            Runnable leave = () -> context.dialogs().close(sheet);
            Button keep = sheet.button(texts.get("confirm.dismiss"), leave);
            Button remove =
                    sheet.destructiveButton(texts.get("connections.remove.go"), () -> {}, texts.get("keys.notByEnter"));
            remove.setOnAction(event -> save(remove, () -> saved(loaded, name, null, null), sheet::setNote, leave));
            sheet.setOnEscape(leave);
            context.dialogs().open(sheet, keep);
        });
    }

    private void openForm(String title, @Nullable String name, boolean signingIn) {
        actions.fetch(
                title,
                () -> {
                    ConfigStore.Loaded loaded = connections.load();
                    Suggestions found = name == null ? connections.suggestions(loaded) : Suggestions.NONE;
                    return new Opening(title, name, signingIn, loaded, connections.hasKeyring(), found);
                },
                opening -> showForm(opening, null));
    }

    /** Taking a suggestion makes the form anew from its draft, so a suggestion may fill a field of any kind. */
    private void showForm(Opening opening, Suggestions.@Nullable Item taken) {
        Form form = new Form(texts);
        FormSheet sheet = new FormSheet(opening.title(), form, Sheet.Size.NARROW, context);
        Suggestions found = opening.found();
        if (!found.equals(Suggestions.NONE)) {
            Consumer<Suggestions.Item> take = item -> {
                sheet.close();
                showForm(opening, item);
            };
            form.add("connections.local", new SuggestionList(found, taken, take, texts));
        }
        Map<String, Draft> drafts = opening.loaded().drafts();
        ConnectionForm fields = new ConnectionForm(
                form,
                taken == null ? drafts.getOrDefault(opening.name(), Draft.EMPTY) : taken.draft(),
                drafts.keySet().stream()
                        .filter(other -> !other.equals(opening.name()))
                        .collect(Collectors.toSet()),
                opening.hasKeyring(),
                opening.signingIn(),
                context);
        sheet.button(texts.get("connections.test"), () -> {
            Draft draft = fields.draft();
            String secret = fields.secret().typedSecret();
            test(draft.text("name"), () -> connections.test(draft, secret, new PromptSheets(context)));
        });
        addSave(sheet, fields, opening.loaded(), opening.name());
        sheet.open();
        if (opening.signingIn()) {
            fields.secret().typedInput().control().requestFocus();
        } else if (taken != null || found.items().isEmpty()) {
            fields.name.control().requestFocus();
        }
    }

    /** Where the file changed under the form, a second press applies the same edit to the file as it is now. */
    private void addSave(FormSheet sheet, ConnectionForm fields, ConfigStore.Loaded first, @Nullable String name) {
        AtomicReference<ConfigStore.Loaded> seen = new AtomicReference<>(first);
        sheet.button(
                texts.get("connections.save"),
                () -> {
                    Draft draft = fields.draft();
                    String secret = fields.secret().typedSecret();
                    save(
                            fields.form,
                            () -> {
                                try {
                                    return saved(requireNonNull(seen.get()), name, draft, secret);
                                } catch (SourceException e) {
                                    seen.set(connections.load());
                                    throw e;
                                }
                            },
                            sheet::setNote,
                            sheet::close);
                },
                "accent");
    }

    private Shown saved(
            ConfigStore.Loaded loaded, @Nullable String name, @Nullable Draft draft, @Nullable String secret)
            throws SourceException {
        connections.save(loaded, name, draft, secret);
        return Shown.marked(
                Mark.DONE, texts.get("connections.saved", connections.file().toString()));
    }

    /** {@code busy} is disabled meanwhile, so that one press saves once. */
    private void save(Node busy, Background.Question<Shown> work, Consumer<Shown> failed, Runnable done) {
        if (busy.isDisabled()) {
            return;
        }
        busy.setDisable(true);
        context.background()
                .ask(
                        work,
                        outcome -> {
                            busy.setDisable(false);
                            context.notices().accept(outcome);
                            done.run();
                        },
                        reason -> {
                            busy.setDisable(false);
                            failed.accept(Shown.marked(Mark.BAD, texts.get(reason)));
                        });
    }

    private void test(String name, Background.Question<Checkup> call) {
        String title = texts.get("connections.test.title", name);
        actions.fetch(title, call, checkup -> {
            VBox steps = Styled.as(new VBox(), "gapped");
            checkup.steps().forEach(step -> steps.getChildren().add(stepNode(step)));
            Sheet sheet = new Sheet(title, Styled.scrolling(steps), Sheet.Size.NARROW);
            sheet.setNote(
                    checkup.healthy()
                            ? Shown.marked(Mark.DONE, texts.get("connections.works"))
                            : Shown.marked(Mark.BAD, texts.get("connections.fails")));
            Runnable leave = () -> context.dialogs().close(sheet);
            sheet.setOnEscape(leave);
            context.dialogs().open(sheet, sheet.button(texts.get("confirm.close"), leave));
        });
    }

    private Node stepNode(Checkup.Step step) {
        VBox box = Styled.as(
                new VBox(ShownNode.of(Shown.marked(step.passed() ? Mark.DONE : Mark.BAD, texts.get(step.title())))),
                "step");
        Stream.concat(Stream.of(step.finding()), Stream.ofNullable(step.advice()))
                .forEach(words -> {
                    Label line = Styled.label(
                            Printable.line(texts.get(words)), words.equals(step.finding()) ? "muted" : "advice");
                    line.setWrapText(true);
                    box.getChildren().add(line);
                });
        return box;
    }
}
