package dev.pcmconsole.app.kit.history;

import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.app.kit.ui.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A view of a period: a bar with tabs and controls, notes below it, and the page of the chosen tab. */
public abstract class TabbedPage implements View {
    private final BorderPane root = Styled.as(new BorderPane(), "history");
    private final List<ToggleButton> tabs;
    private final Set<View> shown = new HashSet<>();
    private @Nullable ScopedFleet fleet;

    protected TabbedPage(List<String> titles) {
        tabs = titles.stream()
                .map(title -> Styled.rigid(new ToggleButton(title)))
                .toList();
        root.setMinSize(0, 0);
    }

    /** The page of the tab with that index. */
    protected abstract View page(int tab);

    /** Called when the tab or the fleet has changed, and the page in front has been given the fleet. */
    protected void updated(@Nullable ScopedFleet current) {}

    @Override
    public final BorderPane root() {
        return root;
    }

    @Override
    public void show(ScopedFleet next) {
        fleet = next;
        update();
    }

    @Override
    public final void focusFilter() {
        page(chosen()).focusFilter();
    }

    @Override
    public final List<RowKey> rowKeys() {
        return page(chosen()).rowKeys();
    }

    /** The last step of a constructor. */
    protected final void arrange(List<Node> controls, Node notes) {
        Toggles.exclusive(tabs, this::update);
        HBox bar = Styled.as(new HBox(Styled.as(new HBox(tabs.toArray(Node[]::new)), "detail-tabs")), "history-bar");
        bar.getChildren().addAll(controls);
        root.setTop(Styled.as(new VBox(bar, notes), "history-top"));
        update();
    }

    protected final int chosen() {
        return IntStream.range(0, tabs.size())
                .filter(index -> tabs.get(index).isSelected())
                .findFirst()
                .orElse(0);
    }

    protected final void update() {
        View front = page(chosen());
        root.setCenter(front.root());
        ScopedFleet current = fleet;
        if (current != null) {
            front.show(current);
            shown.add(front);
            shown.stream().filter(page -> !page.equals(front)).forEach(current::takeFrom);
        }
        updated(current);
    }
}
