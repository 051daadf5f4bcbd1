package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.ContextMenu;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Draws detail lines. Its nodes are reused, so a refresh keeps the scroll and the focused link. */
public final class LineList extends VBox {
    private static final PseudoClass BRIEF = PseudoClass.getPseudoClass("brief");
    private static final int BRIEF_LENGTH = 12;

    private final ViewContext context;
    private final Consumer<Link> links;
    private final List<LineNode> nodes = new ArrayList<>();

    public LineList(ViewContext context) {
        this(context, context.links());
    }

    /** {@code links} follows the lines' links. */
    public LineList(ViewContext context, Consumer<Link> links) {
        this.links = links;
        this.context = context;
        getStyleClass().add("line-list");
    }

    public void show(List<Detail.Line> lines) {
        Styled.resize(this, nodes, lines.size(), LineNode::new);
        for (int i = 0; i < lines.size(); i++) {
            nodes.get(i).set(lines.get(i));
        }
    }

    private final class LineNode extends HBox {
        private final ShownNode label = Styled.as(new ShownNode(links).wrapping(), "line-label");
        private final ShownNode value = Styled.as(new ShownNode(links).wrapping(), "line-value");

        LineNode() {
            getStyleClass().add("line");
            setFillHeight(false);
            getChildren().addAll(label, value);
            setOnContextMenuRequested(event -> new ContextMenu(Styled.menuItem(
                            context.texts().get("detail.copy"),
                            () -> Styled.copy(value.get().text())))
                    .show(getScene().getWindow(), event.getScreenX(), event.getScreenY()));
        }

        void set(Detail.Line line) {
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
