package dev.pcmconsole.app.view.usage;

import dev.pcmconsole.app.kit.archive.ArchiveBar;
import dev.pcmconsole.app.kit.archive.PeriodBox;
import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.scene.Parent;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Usage view. It reads its period when it is first shown, and again when asked or at another moment. */
public final class UsagePage implements View {
    private static final List<Breakdown> TABS =
            List.of(Breakdown.TENANT, Breakdown.USER, Breakdown.PARTICIPANT, Breakdown.BOTH);

    private final ViewContext context;
    private final List<ToggleButton> tabs = new ArrayList<>();
    private final Map<Integer, TablePage<?>> pages = new HashMap<>();
    private final ArchiveBar<UsageReport> bar;
    private final BorderPane root = Styled.as(new BorderPane(), "history");
    private volatile UsageReport report = UsageReport.NONE;
    private String period = "7d";
    private boolean begun;
    private @Nullable ScopedFleet fleet;

    public UsagePage(ViewContext context) {
        this.context = context;
        Texts texts = context.texts();
        bar = new ArchiveBar<>(context, UsageReport.NONE, next -> {
            report = next;
            page().refresh();
        });
        TABS.forEach(breakdown -> tabs.add(Styled.rigid(new ToggleButton(texts.word(breakdown)))));
        tabs.add(Styled.rigid(new ToggleButton(texts.get("waste.title"))));
        Toggles.exclusive(tabs, this::update);
        PeriodBox box = new PeriodBox(List.of(period, "24h", "30d", "90d"), context, typed -> {
            if (!typed.equals(period)) {
                period = typed;
                read();
            }
        });
        HBox top = new HBox(Styled.as(new HBox(tabs.toArray(ToggleButton[]::new)), "detail-tabs"), box);
        root.setTop(Styled.as(new VBox(Styled.as(top, "history-bar"), bar), "history-top"));
        root.setMinSize(0, 0);
        update();
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet next) {
        fleet = next;
        bar.followMoment();
        update();
        // Until a source has answered, its site may not have its final name.
        if (!begun
                && !new Coverage(next.whole().sourcesOf(RowKind.TASKS)).loading()
                && !next.whole().sources().isEmpty()) {
            read();
        }
    }

    @Override
    public void focusFilter() {
        page().focusFilter();
    }

    @Override
    public List<RowKey> rowKeys() {
        return page().rowKeys();
    }

    private void read() {
        begun = true;
        report = UsageReport.NONE;
        Backend backend = context.backend();
        bar.read(
                period,
                span -> context.texts().get("hours.between", span.from(), span.to()),
                (span, follower) ->
                        backend.archive().usage(span, backend.fleets().latest(), follower));
        page().refresh();
    }

    private void update() {
        TablePage<?> front = page();
        root.setCenter(front.root());
        ScopedFleet current = fleet;
        if (current != null) {
            front.show(current);
            pages.values().stream().filter(page -> !page.equals(front)).forEach(current::takeFrom);
        }
    }

    private TablePage<?> page() {
        int tab = IntStream.range(0, tabs.size())
                .filter(index -> tabs.get(index).isSelected())
                .findFirst()
                .orElse(0);
        return pages.computeIfAbsent(tab, this::newPage);
    }

    private TablePage<?> newPage(int tab) {
        Supplier<Optional<EmptyState.Words>> loading =
                () -> Optional.of(TableWords.loading(context.texts())).filter(any -> !begun || bar.busy());
        if (tab == TABS.size()) {
            return new TablePage<>(new WasteTable(context.presenter(), () -> report, loading), context);
        }
        TablePage<UsageRow> page =
                new TablePage<>(new HoursTable(TABS.get(tab), context.presenter(), () -> report, loading), context);
        HoursChart gpus = new HoursChart(context.texts().get("hours.field.gpuHours"), UsageRow::gpusByStep, context);
        HoursChart cpus = new HoursChart(context.texts().get("hours.field.cpuHours"), UsageRow::cpusByStep, context);
        HBox charts = Styled.as(new HBox(gpus, cpus), "gapped");
        charts.prefHeightProperty().bind(root.heightProperty().multiply(0.34));
        charts.setMinHeight(Region.USE_PREF_SIZE);
        page.addBelow(charts, rows -> {
            gpus.show(report.steps(), rows.list());
            cpus.show(report.steps(), rows.list());
        });
        return page;
    }
}
