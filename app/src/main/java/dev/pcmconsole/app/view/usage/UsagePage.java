package dev.pcmconsole.app.view.usage;

import dev.pcmconsole.app.kit.archive.ArchiveBar;
import dev.pcmconsole.app.kit.archive.PeriodBox;
import dev.pcmconsole.app.kit.history.TabbedPage;
import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.backend.Backend;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The Usage view. It reads its period when it is first shown, and again when asked or at another moment. */
public final class UsagePage extends TabbedPage {
    private static final List<Breakdown> TABS =
            List.of(Breakdown.TENANT, Breakdown.USER, Breakdown.PARTICIPANT, Breakdown.BOTH);

    private final ViewContext context;
    private final Map<Integer, TablePage<?>> pages = new HashMap<>();
    private final ArchiveBar<UsageReport> bar;
    private volatile UsageReport report = UsageReport.NONE;
    private String period = "7d";
    private boolean begun;

    public UsagePage(ViewContext context) {
        super(Stream.concat(
                        TABS.stream().map(context.texts()::word),
                        Stream.of(context.texts().get("waste.title")))
                .toList());
        this.context = context;
        bar = new ArchiveBar<>(context, UsageReport.NONE, next -> {
            report = next;
            page(chosen()).refresh();
        });
        PeriodBox box = new PeriodBox(List.of(period, "24h", "30d", "90d"), context, typed -> {
            if (!typed.equals(period)) {
                period = typed;
                read();
            }
        });
        arrange(List.of(box), bar);
    }

    @Override
    public void show(ScopedFleet next) {
        bar.followMoment();
        super.show(next);
        // Until a source has answered, its site may not have its final name.
        if (!begun
                && !new Coverage(next.whole().sourcesOf(RowKind.TASKS)).loading()
                && !next.whole().sources().isEmpty()) {
            read();
        }
    }

    @Override
    protected TablePage<?> page(int tab) {
        return pages.computeIfAbsent(tab, this::newPage);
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
        page(chosen()).refresh();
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
        charts.prefHeightProperty().bind(root().heightProperty().multiply(0.34));
        charts.setMinHeight(Region.USE_PREF_SIZE);
        page.addBelow(charts, rows -> {
            gpus.show(report.steps(), rows.list());
            cpus.show(report.steps(), rows.list());
        });
        return page;
    }
}
