package dev.pcmconsole.app.kit.table;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.text.Printable;
import java.util.function.Consumer;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.Tooltip;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The one cell of every table. Plain text needs no node of its own. */
final class ShownCell<R> extends TableCell<Row, R> {
    private static final PseudoClass UNKNOWN = PseudoClass.getPseudoClass("unknown");
    private static final PseudoClass TROUBLE = PseudoClass.getPseudoClass("trouble");
    private static final PseudoClass RANGE = PseudoClass.getPseudoClass("range");

    private final Column<R> column;
    private final Consumer<Link> links;
    private final InvalidationListener tick;
    private @Nullable ShownNode rich;
    private boolean follows;

    ShownCell(Column<R> column, ViewContext context) {
        links = context.links();
        this.column = column;
        tick = changed -> draw();
        setOnMouseEntered(event -> setTooltip(isCut() ? new Tooltip(Printable.line(getAccessibleText())) : null));
        if (column.ticks()) {
            context.seconds().addListener(new WeakInvalidationListener(tick));
        }
    }

    /** A new fleet has new records, and comparing them field by field would cost more than drawing. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    protected boolean isItemChanged(R oldItem, R newItem) {
        return oldItem != newItem;
    }

    @Override
    protected void updateItem(@Nullable R row, boolean empty) {
        super.updateItem(row, empty);
        draw();
    }

    private void draw() {
        R row = getItem();
        Shown shown =
                row == null || isEmpty() ? Shown.NOTHING : column.content().apply(row);
        // Changing between text and a node means styling it anew, so a cell that has a node keeps it.
        boolean plain = rich == null
                && shown.mark() == null
                && !shown.hasBar()
                && shown.aside().isEmpty();
        if (!plain) {
            richNode(shown.link()).set(shown);
        }
        setText(plain ? Printable.line(shown.text()) : null);
        setGraphic(plain ? null : rich);
        setAccessibleText(shown.asText());
        if (getTooltip() != null) {
            getTooltip().setText(Printable.line(shown.asText()));
        }
        pseudoClassStateChanged(UNKNOWN, shown.unknown());
        pseudoClassStateChanged(TROUBLE, shown.mark() == Mark.BAD);
        pseudoClassStateChanged(RANGE, shown.text().endsWith("]"));
    }

    /** JavaFX tells that it has shortened a label only through the text that it draws. */
    private boolean isCut() {
        return lookupAll(".text").stream()
                .anyMatch(node -> node instanceof Text drawn
                        && drawn.getParent() instanceof Labeled label
                        && label.isVisible()
                        && !drawn.getText().equals(requireNonNullElse(label.getText(), "")));
    }

    /** Only an alert is a link in a row. With every name a link, there would be no place left to click to choose the row. */
    private ShownNode richNode(@Nullable Link link) {
        boolean alert = link != null && link.kind() == RowKind.ALERTS;
        if (rich == null || (alert && !follows)) {
            follows = alert;
            rich = new ShownNode(alert ? links : null);
            rich.setMinWidth(0);
            rich.prefWidthProperty()
                    .bind(Bindings.createDoubleBinding(
                            () -> getWidth() - snappedLeftInset() - snappedRightInset(),
                            widthProperty(),
                            insetsProperty()));
        }
        return rich;
    }
}
