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
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import org.jspecify.annotations.Nullable;

/**
 * Draws detail lines. Its nodes are reused, so a refresh keeps the scroll and the focused link. Of a long list it makes a
 * screenful, and another whenever it is scrolled near its end, since hundreds of lines would hold the window for seconds.
 */
public final class LineList extends VBox {
    private static final PseudoClass BRIEF = PseudoClass.getPseudoClass("brief");
    private static final int BRIEF_LENGTH = 12;
    private static final double LEAST_LINE_HEIGHT = 22;
    private static final double NEAR_THE_END = 0.8;

    private final ViewContext context;
    private final Consumer<Link> links;
    private final List<LineNode> nodes = new ArrayList<>();
    private List<Detail.Line> lines = List.of();
    private @Nullable ScrollPane scroll;
    private int wanted;

    public LineList(ViewContext context) {
        this(context, context.links());
    }

    /** {@code links} follows the lines' links. */
    public LineList(ViewContext context, Consumer<Link> links) {
        this.links = links;
        this.context = context;
        getStyleClass().add("line-list");
        sceneProperty().addListener((property, old, now) -> draw(wanted));
    }

    public void show(List<Detail.Line> next) {
        lines = next;
        if (scroll == null) {
            draw(lines.size());
        } else {
            draw(scroll.getVvalue() > NEAR_THE_END ? wanted + screenful() : Math.max(wanted, screenful()));
        }
    }

    /** The pane that scrolls it. With none, it makes all its lines at once. */
    public ScrollPane scrolledBy(ScrollPane pane) {
        scroll = pane;
        pane.vvalueProperty().addListener((property, old, now) -> {
            if (now.doubleValue() > NEAR_THE_END && wanted < lines.size()) {
                draw(wanted + screenful());
            }
        });
        return pane;
    }

    /** Out of a scene it has no nodes, since each line's take some 25 KB. */
    private void draw(int most) {
        wanted = Math.min(most, lines.size());
        Styled.resize(this, nodes, getScene() == null ? 0 : wanted, LineNode::new);
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).set(lines.get(i));
        }
    }

    /** More than the highest screen holds, so that there is something to scroll. */
    private static int screenful() {
        double highest = Screen.getScreens().stream()
                .mapToDouble(screen -> screen.getBounds().getHeight())
                .max()
                .orElse(0);
        return 1 + (int) (highest / LEAST_LINE_HEIGHT);
    }

    private final class LineNode extends HBox {
        private final ShownNode label = Styled.as(new ShownNode(links).wrapping(), "line-label");
        private final ShownNode value = Styled.as(new ShownNode(links).wrapping(), "line-value");

        private Detail.@Nullable Line shown;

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
