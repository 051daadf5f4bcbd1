package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Styled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import org.jspecify.annotations.Nullable;

/**
 * A column with a node for each item. Its nodes are reused, so a refresh keeps the scroll and the focus. Of a long list it
 * makes a screenful, and another whenever it is scrolled near its end, since hundreds would hold the window for seconds.
 */
public class LazyList<T, N extends Node> extends VBox {
    private static final double NEAR_THE_END = 0.8;

    private final double screenHeightPerItem;
    private final IntFunction<N> maker;
    private final BiConsumer<N, T> filler;
    private final List<N> nodes = new ArrayList<>();
    private List<T> items = List.of();
    private @Nullable ScrollPane scroll;
    private int wanted;

    /**
     * @param screenHeightPerItem an item's least height, divided by the greatest share of the screen that the list may have
     * @param maker makes the node for an index
     */
    public LazyList(double screenHeightPerItem, IntFunction<N> maker, BiConsumer<N, T> filler) {
        this.screenHeightPerItem = screenHeightPerItem;
        this.maker = maker;
        this.filler = filler;
        sceneProperty().addListener((property, old, now) -> draw(Math.max(wanted, screenful())));
        // Tab must find the links beyond the last node.
        focusWithinProperty().addListener((property, old, now) -> {
            if (now && wanted < items.size()) {
                draw(wanted + screenful());
            }
        });
    }

    public final void show(List<T> next) {
        items = next;
        draw(
                scroll != null && scroll.getVvalue() > NEAR_THE_END
                        ? wanted + screenful()
                        : Math.max(wanted, screenful()));
    }

    /** The pane that scrolls it. With none, or for a screen reader, it makes all its nodes at once. */
    public final ScrollPane scrolledBy(ScrollPane pane) {
        scroll = pane;
        pane.vvalueProperty().addListener((property, old, now) -> {
            if (now.doubleValue() > NEAR_THE_END && wanted < items.size()) {
                draw(wanted + screenful());
            }
        });
        return pane;
    }

    /** Out of a scene it has no nodes, since those of one item take some 25 KB. */
    private void draw(int most) {
        wanted = scroll == null || Platform.isAccessibilityActive() ? items.size() : Math.min(most, items.size());
        Styled.resize(this, nodes, getScene() == null ? 0 : wanted, () -> maker.apply(nodes.size()));
        for (int i = 0; i < nodes.size(); i++) {
            filler.accept(nodes.get(i), items.get(i));
        }
    }

    /** More than the highest screen holds, so that there is something to scroll. A snapshot may be higher still. */
    private int screenful() {
        double highest = Screen.getScreens().stream()
                .mapToDouble(screen -> screen.getBounds().getHeight())
                .max()
                .orElse(0);
        return 1 + (int) (Math.max(highest, getScene() == null ? 0 : getScene().getHeight()) / screenHeightPerItem);
    }
}
