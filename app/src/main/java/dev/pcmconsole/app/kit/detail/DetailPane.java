package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ActionBar;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The pane beside a table: one row's name, state and actions, its summary, and further tabs. It sets its own width. */
public final class DetailPane extends VBox {
    private static final double GRIP_WIDTH = 12;

    /** Something that the pane itself does, with the rows that it does it for. */
    private record Own(RowKey key, Predicate<Row> applies) {}

    private final String kind;
    private final ViewContext context;
    private final Label title = Styled.label("", "detail-title");
    private final ShownNode status = new ShownNode(null);
    private final ActionBar actions = new ActionBar();
    private final VBox callouts = Styled.as(new VBox(), "gapped");
    private final LineList lines;
    private final ScrollPane summary;
    private final PaneTabs tabs;
    private final PaneWidth grip;
    private final HBox header = new HBox(Styled.grow(title));
    private final List<Own> own = new ArrayList<>();
    private final Map<Button, Own> icons = new LinkedHashMap<>();
    private List<Offered> choices = List.of();
    private @Nullable Row row;
    private @Nullable Detail detail;
    private @Nullable ScopedFleet fleet;

    /** {@code kind} names the rows' table, for the first line of a copied summary. */
    public DetailPane(String kind, List<DetailTab> further, ViewContext context, Runnable close) {
        this.kind = kind;
        this.context = context;
        Texts texts = context.texts();
        lines = new LineList(context);
        summary = lines.scrolledBy(Styled.scrolling(Styled.as(new VBox(callouts, lines), "gapped")));
        tabs = new PaneTabs(summary, further, texts);
        grip = new PaneWidth(this, context.preferences());
        declareKeys(further, texts);

        title.setWrapText(true);
        title.setMaxWidth(Double.MAX_VALUE);
        header.getChildren().addAll(icons.keySet());
        header.getChildren().add(Styled.iconButton(Feather.X, texts.get("detail.close"), close));
        header.setMinHeight(USE_PREF_SIZE);
        Styled.show(callouts, false);
        getStyleClass().addAll("panel", "detail-pane");
        getChildren().addAll(header, status, actions, tabs.buttons, tabs.body, grip);
        visibleProperty().addListener((property, old, now) -> onSight(now));
        sceneProperty().addListener((property, old, now) -> onSight(now != null));
    }

    public void show(Row next, ScopedFleet current, Detail described, List<Offered> offered) {
        if (row == null || !row.key().equals(next.key())) {
            summary.setVvalue(0);
        }
        if (detail == null || !described.callouts().equals(detail.callouts())) {
            callouts.getChildren()
                    .setAll(described.callouts().stream().map(DetailPane::box).toList());
            Styled.show(callouts, !described.callouts().isEmpty());
        }
        row = next;
        fleet = current;
        detail = described;
        choices = offered;
        title.setText(Printable.line(described.title()));
        status.set(described.status());
        callouts.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("critical"), described.status().mark() == Mark.BAD);
        Styled.show(status, !described.status().equals(Shown.NOTHING));
        actions.show(offered);
        lines.show(described.lines());
        icons.forEach((button, command) -> Styled.show(button, command.applies().test(next)));
        if (isVisible() && getScene() != null) {
            tabs.show(next, current);
        }
    }

    /** The panel that logs can move to. The view puts it last, and gives it its height. */
    public Optional<Region> dock() {
        return Optional.ofNullable(tabs.dock);
    }

    /** The pane's own keys, whether or not they apply to its row. */
    public List<RowKey> keys() {
        return own.stream().map(Own::key).toList();
    }

    /** What can be done now: the pane's own commands, and then the actions. A closed pane offers nothing. */
    public List<Offered> offered() {
        Row shown = row;
        if (shown == null || !isVisible()) {
            return List.of();
        }
        return Stream.concat(
                        own.stream()
                                .filter(command -> command.applies().test(shown))
                                .map(Own::key)
                                .map(key -> new Offered(key.label(), false, null, key.press(), key)),
                        choices.stream())
                .toList();
    }

    /** The grip lies in the gap between the pane and the rows. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        grip.resizeRelocate(-GRIP_WIDTH, 0, GRIP_WIDTH, getHeight());
    }

    private void declareKeys(List<DetailTab> further, Texts texts) {
        for (DetailTab tab : further) {
            tab.key().ifPresent(keys -> declare(tab.label(), keys, () -> tabs.switchTo(tab), tab::offers));
            if (tab.docks()) {
                addIcon(
                        "detail.dock",
                        Feather.CHEVRONS_DOWN,
                        declare(
                                texts.get("detail.dock", tab.label()),
                                "Shift+" + tab.key().orElseThrow(),
                                tabs::switchDock,
                                shown -> tabs.docked() || tab.offers(shown)));
            }
        }
        addIcon(
                "detail.summary.copy",
                Feather.COPY,
                declare(texts.get("detail.summary.copy"), "C", this::copySummary, any -> true));
        declare(texts.get("detail.wider"), "W", grip::widen, any -> true);
        declare(texts.get("detail.narrower"), "Shift+W", grip::narrow, any -> true);
    }

    private Own declare(String label, String keys, Runnable action, Predicate<Row> applies) {
        Own command = new Own(RowKey.of(label, keys, action), applies);
        own.add(command);
        return command;
    }

    private void addIcon(String id, Feather icon, Own command) {
        RowKey key = command.key();
        Button button = Styled.iconButton(icon, key.label() + " (" + key.keyText() + ")", key.press());
        button.setId(id);
        icons.put(button, command);
    }

    private void copySummary() {
        if (row != null && detail != null && fleet != null) {
            Texts texts = context.texts();
            Styled.copy(new TicketText(texts, context.backend()).of(kind, row, detail, fleet));
            context.notices().accept(Shown.marked(Mark.DONE, texts.get("detail.summary.copied", row.label())));
        }
    }

    /** A tab that reads a server stops when its pane is closed, or its view is left. */
    private void onSight(boolean seen) {
        fleet = seen ? fleet : null;
        if (row != null && fleet != null && isVisible() && getScene() != null) {
            tabs.show(row, fleet);
        } else {
            tabs.stop();
        }
        if (!isVisible()) {
            lines.show(List.of());
        }
    }

    private static VBox box(Detail.Callout callout) {
        VBox box = Styled.as(new VBox(Styled.label(Printable.line(callout.heading()), "heading")), "callout");
        box.pseudoClassStateChanged(PseudoClass.getPseudoClass("remark"), callout.remark());
        String text = callout.remark()
                ? callout.text().lines().map(Printable::line).collect(Collectors.joining("\n"))
                : Printable.line(callout.text());
        for (Label line : List.of(new Label(text), Styled.label(Printable.line(callout.note()), "muted"))) {
            line.setWrapText(true);
            line.setMinHeight(USE_PREF_SIZE);
            Styled.show(line, !line.getText().isEmpty());
            box.getChildren().add(line);
        }
        return box;
    }
}
