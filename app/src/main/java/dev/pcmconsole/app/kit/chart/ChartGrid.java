package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The charts of whatever is known, which share the room between them. There is no empty chart for what is not. */
public final class ChartGrid extends Region {
    private static final double LOAD_WIDTH = 2;
    /** The share of the height for the row with the load, whose legend is long. */
    private static final double LOAD_HEIGHT = 0.55;

    private final double gap;
    private final ChartCard load;
    private final Map<TrendData.Kind, TrendCard> cards = new EnumMap<>(TrendData.Kind.class);
    private final EmptyState empty = Styled.as(new EmptyState(), "panel");
    private final Consumer<Link> links;
    private final Texts texts;

    public ChartGrid(double gap, Consumer<Link> links, Texts texts) {
        this.gap = gap;
        this.links = links;
        this.texts = texts;
        load = new ChartCard(texts.get("overview.load"), texts);
        setPrefSize(0, 0);
        Styled.grow(this);
    }

    /** The load is left out if it is null or has no samples. {@code whole} explains a grid with no chart. */
    public void show(@Nullable ChartData gpuLoad, List<TrendData> trends, Fleet whole) {
        List<Region> shown = new ArrayList<>();
        if (gpuLoad != null && gpuLoad.hasSamples()) {
            load.show(gpuLoad);
            shown.add(load);
        }
        for (TrendData trend : trends) {
            TrendCard card = cards.computeIfAbsent(trend.kind(), kind -> new TrendCard(kind, links, texts));
            card.show(trend);
            shown.add(card);
        }
        if (shown.isEmpty()) {
            empty.set(
                    new Coverage(whole.sources()).loading()
                            ? new EmptyState.Words(Feather.LOADER, texts.get("table.loading"), "")
                            : new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), ""));
            shown.add(empty);
        }
        if (!getChildren().equals(shown)) {
            getChildren().setAll(shown);
        }
    }

    @Override
    protected void layoutChildren() {
        List<Node> all = getChildren();
        int above = all.size() < 3 ? 0 : all.size() / 2;
        double top = 0;
        if (above > 0) {
            double height = snapSizeY((getHeight() - gap) * (all.contains(load) ? LOAD_HEIGHT : 0.5));
            layOutRow(all.subList(0, above), 0, height);
            top = height + gap;
        }
        layOutRow(all.subList(above, all.size()), top, getHeight() - top);
    }

    private void layOutRow(List<Node> row, double top, double height) {
        double step = (getWidth() + gap) / (row.size() + (row.contains(load) ? LOAD_WIDTH - 1 : 0));
        double left = 0;
        for (Node card : row) {
            double next = left + step * (card == load ? LOAD_WIDTH : 1);
            card.resizeRelocate(snapPositionX(left), top, snapPositionX(next) - snapPositionX(left) - gap, height);
            left = next;
        }
    }
}
