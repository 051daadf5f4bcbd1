package dev.pcmconsole.app.view.usage;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.UsageSchema;
import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The hours of a period, summed in one way. */
record HoursTable(
        Breakdown breakdown, Presenter show, Supplier<UsageReport> report, Supplier<Optional<EmptyState.Words>> loading)
        implements ReportTable<UsageRow> {
    @Override
    public Schema<UsageRow> schema() {
        return UsageSchema.of(breakdown);
    }

    @Override
    public List<UsageRow> rows(ScopedFleet fleet) {
        return report.get().by(breakdown, fleet.scope());
    }

    @Override
    public List<Column<UsageRow>> columns() {
        Columns<UsageRow> columns = new Columns<>(schema(), show.texts());
        Stream.of("user", "tenant", "participant")
                .filter(schema().brief()::contains)
                .forEach(name -> columns.field(name, 130));
        return columns.figure("gpuHours", 100, row -> show.hours(row.gpus()))
                .field("gpuLoadPercent", 120, row -> show.percent(row.gpus().usedPercent()))
                .figure("cpuHours", 100, row -> show.hours(row.cpus()))
                .field(
                        "cpuEfficiencyPercent",
                        120,
                        row -> show.percent(row.cpus().usedPercent()))
                .field("basis", 100)
                .build();
    }

    @Override
    public Comparator<UsageRow> defaultOrder() {
        return UsageReport.ORDER;
    }

    @Override
    public List<Grouping<UsageRow>> groupings(Texts texts) {
        return List.of();
    }

    @Override
    public void describe(UsageRow row, Fleet fleet, DetailBuilder detail) {
        Texts texts = show.texts();
        detail.ifKnown("field.user", show.user(row.party().user()))
                .ifKnown("field.tenant", show.tenant(row.party().tenant()))
                .ifKnown("field.participant", show.participant(row.participant()))
                .fact("hours.field.basis", Shown.text(texts.word(row.basis())));
        describe(detail.section("hours.field.gpuHours"), row.gpus());
        describe(detail.section("hours.field.cpuHours"), row.cpus());
        detail.section("usage.method");
        if (row.basis() != Basis.OBSERVED) {
            detail.item(Shown.text(texts.get("hours.method.accounting")), Shown.NOTHING);
        }
        if (row.basis() != Basis.ACCOUNTING) {
            detail.item(Shown.text(texts.get("hours.method.observed")), Shown.NOTHING);
        }
    }

    @Override
    public String filterHint() {
        return "gpuHours>10";
    }

    @Override
    public String sourceHint() {
        return show.texts().get("hours.nothing.why");
    }

    @Override
    public EmptyState.Words nothing() {
        return new EmptyState.Words(Feather.CLOCK, show.texts().get("usage.nothing"), sourceHint());
    }

    private void describe(DetailBuilder detail, Hours hours) {
        detail.fact("usage.allocated", show.hours(hours))
                .fact(
                        "usage.used",
                        hours.knownUsed() == null
                                ? Shown.text(null).withAside(show.texts().get("hours.notMeasured"))
                                : show.hours(hours.used(), false)
                                        .withAside(show.texts()
                                                .get(
                                                        "hours.ofMeasured",
                                                        show.hours(hours.measured(), false)
                                                                .text())));
    }
}
