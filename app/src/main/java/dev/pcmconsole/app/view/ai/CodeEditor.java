package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.ai.CatalogReader;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.UploadCode;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** An algorithm's code in an editor, beside how it differs from a cluster's copy. */
final class CodeEditor {
    /** A text area lays out all of its text at once, and a coordinator takes no more than about twice this. */
    private static final int MOST_CHARACTERS = 400_000;

    private final ViewContext context;
    private final Texts texts;
    private final Participant home;
    private final CodeAddress address;
    private final Form form;
    private final Input<TextArea> editor;
    private final ComboBox<Participant> other = Styled.grow(new ComboBox<>());
    private final ListView<String> differences = Styled.grow(Styled.as(new ListView<>(), "diff"));
    private final ShownNode summary = new ShownNode(null).wrapping();
    private final CatalogReader catalogs;
    private final LatestJob<CodeDiff> diffs;

    /** The home cluster's code as last downloaded, which an upload replaces. */
    private String base;

    private @Nullable String compared;

    private CodeEditor(Participant home, CodeAddress address, String code, ViewContext context) {
        this.context = context;
        this.home = home;
        this.address = address;
        texts = context.texts();
        base = code;
        compared = code;
        catalogs = new CatalogReader(context, summary::set);
        diffs = new LatestJob<>(context.background(), this::showDiff);
        form = new Form(texts);
        editor = form.code("ai.code", code, 4).required();
        form.row(editor, form.add("ai.code.compare", comparison()));
        VBox.setVgrow(editor.getParent(), Priority.ALWAYS);
        VBox.setVgrow(editor.control(), Priority.ALWAYS);
        editor.control().textProperty().addListener((property, old, now) -> compare());
        compare();
    }

    /** The target is fixed now. Where the upload is refused, the code can still be read and compared. */
    static void open(Participant home, CodeAddress address, ViewContext context) {
        String title = context.texts()
                .get("ai.code.title", address.algorithm(), address.training().dataset(), home.name(), address.card());
        Offer offer = context.backend().actions().offer(UploadCode.class, home);

        new ActionSheets(context).fetch(title, () -> read(home, address, context), code -> {
            CodeEditor opened = new CodeEditor(home, address, code, context);
            FormSheet sheet =
                    new ActionSheets(context).edit(title, opened.form, Sheet.Size.FULL, () -> opened.order(offer));
            sheet.setNote(offer.refusal()
                    .map(reason -> Shown.marked(Mark.OFF, context.texts().get(reason)))
                    .orElse(Shown.NOTHING.withAside(context.texts().get("ai.code.goesTo", home.name()))));
        });
    }

    private WritePlan order(Offer offer) {
        Offer unchanged = new Offer.Refused(offer.label(), offer.participant(), Message.of("ai.code.unchanged"));
        return WritePlan.of(new UploadCode(address, edited(), base), edited().equals(base) ? unchanged : offer);
    }

    private static String read(Participant home, CodeAddress address, ViewContext context) throws SourceException {
        String code = context.backend().aiLibrary().code(AiSchema.cluster(home).adapter(), address);
        if (code.length() > MOST_CHARACTERS) {
            throw SourceException.error(Message.of("ai.code.tooLong", code.length(), MOST_CHARACTERS));
        }
        return code;
    }

    /** The editor drops carriage returns, and the file gets them back. */
    private String edited() {
        String text = editor.control().getText();
        return base.contains("\r\n") ? text.replace("\n", "\r\n") : text;
    }

    private Node comparison() {
        Adapter adapter = AiSchema.cluster(home).adapter();
        other.getItems().add(home);
        AiSchema.clustersOf(context.backend().fleets().latest()).stream()
                .filter(row -> !row.key().equals(home.key())
                        && AiSchema.cluster(row).adapter().equals(adapter))
                .forEach(other.getItems()::add);
        other.setId("ai.code.other");
        other.setAccessibleText(texts.get("ai.code.compare"));
        other.setConverter(Styled.labels(
                other,
                row -> texts.get("ai.code.copyOn", row.name(), addressOn(row).card())));
        other.setValue(home);
        other.setMaxWidth(Double.MAX_VALUE);
        other.valueProperty().addListener((property, old, now) -> download());
        differences.setAccessibleText(texts.get("ai.code.differences"));
        differences.setPrefHeight(0);
        differences.setCellFactory(list -> new DiffCell());
        summary.setMinHeight(Region.USE_PREF_SIZE);
        return Styled.grow(Styled.as(
                new VBox(
                        Styled.as(new HBox(other, Styled.button(texts.get("ai.code.again"), this::download)), "ai-row"),
                        summary,
                        differences),
                "ai-panel"));
    }

    private CodeAddress addressOn(Participant row) {
        Cluster cluster = AiSchema.cluster(row);
        String card = cluster.cards().isEmpty() || cluster.cards().contains(address.card())
                ? address.card()
                : cluster.cards().get(0);
        return new CodeAddress(address.adapterId(), cluster.id(), card, address.training(), address.algorithm());
    }

    private void download() {
        CodeAddress from = addressOn(other.getValue());
        compared = null;
        differences.getItems().clear();
        catalogs.read(() -> read(home, from, context), code -> {
            compared = code;
            base = from.equals(address) ? code : base;

            compare();
        });
    }

    private void compare() {
        String before = compared;
        String after = editor.control().getText();
        if (before != null) {
            diffs.submit(() -> CodeDiff.between(before, after));
        }
    }

    private void showDiff(CodeDiff diff) {
        if (compared != null) {
            differences.getItems().setAll(diff.lines());
            summary.set(
                    diff.lines().isEmpty()
                            ? Shown.marked(Mark.DONE, texts.get("ai.code.same"))
                            : Shown.text(texts.get("ai.code.changes", diff.added(), diff.removed())));
        }
    }

    private static final class DiffCell extends ListCell<String> {
        @Override
        protected void updateItem(@Nullable String line, boolean empty) {
            super.updateItem(line, empty);
            String text = line == null || empty ? "" : line;
            setText(text);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("added"), text.startsWith("+"));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("removed"), text.startsWith("-"));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("hunk"), text.startsWith("@"));
        }
    }
}
