package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.GroupHeading;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.services.text.Texts;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.css.PseudoClass;
import javafx.scene.control.TableRow;
import org.jspecify.annotations.Nullable;

/** One line of a table on screen: a row with its cells, or the heading of a group, which lies over empty ones. */
final class TableLine extends TableRow<Row> {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass OFFLINE = PseudoClass.getPseudoClass("offline");
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");

    private final TableModel<?> model;
    private final Texts texts;
    private final InvalidationListener restyle = changed -> restyle();
    private @Nullable GroupHeading heading;

    TableLine(TableModel<?> model, Texts texts) {
        this.model = model;
        this.texts = texts;
        model.selection.addListener(new WeakInvalidationListener(restyle));
        model.rows.addListener(new WeakInvalidationListener(restyle));
    }

    /** Before every refresh JavaFX empties each row, and styling it twice would be most of that refresh's cost. */
    @Override
    public void updateIndex(int index) {
        if (index >= 0) {
            super.updateIndex(index);
        }
    }

    @Override
    protected boolean isItemChanged(Row oldItem, Row newItem) {
        return true;
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        if (row instanceof Group && heading == null) {
            heading = new GroupHeading(texts);
        }
        if (heading != null) {
            heading.setVisible(row instanceof Group);
            setAccessibleText(row instanceof Group group ? heading.show(group) : null);
            requestLayout();
        }
        restyle();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (heading != null && heading.isVisible()) {
            // The skin replaces the children whenever the columns change.
            if (heading.getParent() == null) {
                getChildren().add(heading);
                heading.applyCss();
            }
            heading.setViewOrder(-1);
            heading.resizeRelocate(0, 0, getWidth(), getHeight() - 1);
        }
    }

    private void restyle() {
        Row row = getItem();
        Rows<?> rows = model.rows.get();
        pseudoClassStateChanged(
                CHOSEN, row != null && model.selection.get().keys().contains(row.key()));
        pseudoClassStateChanged(
                STALE,
                row instanceof Group group
                        ? group.stale() == group.size()
                        : row != null
                                && rows != null
                                && rows.fleet().freshness().isStale(row));
        pseudoClassStateChanged(OFFLINE, row instanceof Participant site && site.state() == ParticipantState.OFFLINE);
        pseudoClassStateChanged(HEADING, row instanceof Group);
    }
}
