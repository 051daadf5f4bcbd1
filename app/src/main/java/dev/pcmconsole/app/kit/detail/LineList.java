package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.ContextMenu;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Draws detail lines. */
public final class LineList extends LazyList<Detail.Line, LineList.LineNode> {
    private static final PseudoClass BRIEF = PseudoClass.getPseudoClass("brief");
    private static final int BRIEF_LENGTH = 12;
    private static final double LEAST_LINE_HEIGHT = 22;

    public LineList(ViewContext context) {
        this(context, context.links());
    }

    /** {@code links} follows the lines' links. */
    public LineList(ViewContext context, Consumer<Link> links) {
        super(LEAST_LINE_HEIGHT, index -> new LineNode(context, links), LineNode::set);
        getStyleClass().add("line-list");
    }

    static final class LineNode extends HBox {
        private final ShownNode label;
        private final ShownNode value;
        private Detail.@Nullable Line shown;

        LineNode(ViewContext context, Consumer<Link> links) {
            label = Styled.as(new ShownNode(links).wrapping(), "line-label");
            value = Styled.as(new ShownNode(links).wrapping(), "line-value");
            getStyleClass().add("line");
            setFillHeight(false);
            getChildren().addAll(label, value);
            setOnContextMenuRequested(event -> new ContextMenu(Styled.menuItem(
                            context.texts().get("detail.copy"),
                            () -> Styled.copy(value.get().text())))
                    .show(getScene().getWindow(), event.getScreenX(), event.getScreenY()));
        }

        void set(Detail.Line line) {
            if (line.equals(shown)) {
                return;
            }
            shown = line;
            for (Detail.Style style : Detail.Style.values()) {
                pseudoClassStateChanged(PseudoClass.getPseudoClass(Names.of(style)), style == line.style());
            }
            pseudoClassStateChanged(
                    BRIEF, !line.value().hasBar() && line.value().asText().length() <= BRIEF_LENGTH);
            boolean fact = line.style() == Detail.Style.FACT;
            HBox.setHgrow(label, fact ? Priority.NEVER : Priority.ALWAYS);
            HBox.setHgrow(value, fact ? Priority.ALWAYS : Priority.NEVER);
            label.set(line.label());
            value.set(line.value());
        }
    }
}
