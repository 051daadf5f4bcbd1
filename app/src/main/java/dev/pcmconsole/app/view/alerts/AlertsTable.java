package dev.pcmconsole.app.view.alerts;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.alerts.AlertCharts;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.chart.ChartFocus;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.history.MomentButton;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Finding;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Alerts view: what is active, and what is past. */
public final class AlertsTable implements TableSpec<Alert> {
    private final Presenter show;
    private final Texts texts;
    private final Backend backend;
    private final Schema<Alert> schema;

    public AlertsTable(ViewContext context) {
        show = context.presenter();
        texts = context.texts();
        backend = context.backend();
        schema = WatchSchemas.alerts(texts::get);
    }

    @Override
    public Schema<Alert> schema() {
        return schema;
    }

    @Override
    public List<Column<Alert>> columns() {
        return new Columns<>(schema, texts)
                .field(
                        "severity",
                        95,
                        row -> row.active()
                                ? Shown.marked(AlertWords.mark(row.severity()), texts.word(row.severity()))
                                : Shown.NOTHING.withAside(texts.word(row.severity())))
                .field(
                        "message",
                        450,
                        row -> Shown.text(texts.get(row.finding().headline()))
                                .withAside(texts.get(row.finding().detail())))
                .field(
                        "state",
                        225,
                        row -> Shown.text(texts.word(row.state())).withAside(AlertWords.qualifier(row, texts)))
                .age("time", 125)
                .priority("message", "severity", "time")
                .build();
    }

    @Override
    public Comparator<Alert> defaultOrder() {
        return Alert.URGENCY;
    }

    @Override
    public Optional<Field.Choice<Alert, ?>> tabs() {
        return Optional.of(new Field.Choice<>("state", AlertState.class, Alert::state));
    }

    @Override
    public String filterHint() {
        return "severity:critical acknowledged:false";
    }

    @Override
    public String sourceHint() {
        return texts.get("alerts.calm.why");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(AlertWords.whenNone(fleet.whole(), texts.get("alerts.calm"), sourceHint(), texts));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return Stream.concat(
                        Stream.concat(backend.alerts().problems().stream(), ofAlertmanagers(fleet)),
                        Stream.of(Message.of("alerts.local")))
                .toList();
    }

    @Override
    public List<RowAction<Alert>> actions(ViewContext context) {
        return Stream.of(
                        new AlertButtons(context).all(),
                        new SilenceButtons(context).all(),
                        List.of(AlertDrafts.button(context)))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<RowAction<Alert>> readingActions(ViewContext context) {
        return List.of(MomentButton.of(Event::startOf, context), IncidentReport.button(context));
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD);
    }

    @Override
    public boolean isCharted(@Nullable Alert lead, Fleet fleet) {
        return lead != null
                && chartFocus(lead)
                        .filter(focus -> focus.counts() != null || !fleet.gpus().isEmpty())
                        .isPresent();
    }

    @Override
    public Optional<ChartFocus> chartFocus(Alert lead) {
        return AlertCharts.focus(lead);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<Alert> rows, Fleet fleet) {
        return AlertCharts.groups(rows, fleet);
    }

    @Override
    public void describe(Alert row, Fleet fleet, DetailBuilder detail) {
        Finding finding = row.finding();
        Instant resolved = row.resolved();
        detail.status(Shown.marked(AlertWords.mark(row), texts.word(row.state()))
                        .withAside(texts.word(row.severity())))
                .callout(
                        texts.get(finding.headline()),
                        texts.get(finding.detail()),
                        row.blind()
                                ? texts.get("alerts.blind.why")
                                : row.active() ? texts.get(advice(finding.rule())) : "")
                .facts("alerts.lookAt", places(row))
                .ifKnown("field.participant", show.participant(row.participant()))
                .facts(
                        "alerts.tenantsHit",
                        finding.tenants().stream().map(show::tenant).toList())
                .fact(
                        "field.alerts.time",
                        show.time(row.since())
                                .withAside(resolved == null ? texts.formats().ago(row.since()) : ""))
                .ifKnown("alerts.fired", show.time(row.fired()))
                .ifKnown("field.alerts.resolved", show.time(resolved))
                .section("alerts.handling")
                .ifKnown("field.alerts.acknowledged", show.time(row.handling().acknowledged()))
                .ifKnown("field.alerts.acknowledgedBy", row.handling().acknowledgedBy())
                .ifKnown("field.alerts.note", Names.blankToNull(row.handling().acknowledgedNote()))
                .ifKnown("field.alerts.silencedUntil", show.time(row.handling().silencedUntil()))
                .ifKnown("field.alerts.silencedBy", row.handling().silencedBy())
                .ifKnown("field.alerts.note", Names.blankToNull(row.handling().note()));
        Optional<RemoteDetail> remote =
                Optional.ofNullable(row.remote()).map(copy -> new RemoteDetail(copy, fleet, show, detail));
        remote.ifPresent(part -> part.routing(row.handling()));
        if (row.foreign()) {
            remote.ifPresent(RemoteDetail::content);
        } else {
            describeRule(finding, detail);
        }
    }

    private List<Shown> places(Alert row) {
        ForeignAlert remote = row.remote();
        if (row.foreign() && remote != null) {
            return remote.subjects().stream()
                    .map(subject -> Shown.text(subject.name()).linkedTo(subject.link()))
                    .toList();
        }
        return Stream.ofNullable(row.finding().link())
                .map(link -> Shown.text(link.key() == null ? texts.word(link.kind()) : row.name())
                        .linkedTo(link))
                .toList();
    }

    private Stream<Message> ofAlertmanagers(Fleet fleet) {
        return Stream.concat(
                fleet.sources().stream()
                        .flatMap(source -> source.notes().stream())
                        .filter(note -> note.key().equals(ForeignAlert.RESTARTED)),
                Stream.ofNullable(backend.config().operations().alertmanager())
                        .map(name -> Message.of("alertmanager.shared", name)));
    }

    private void describeRule(Finding finding, DetailBuilder detail) {
        Thresholds.Tuning tuning = backend.config().operations().rules().of(finding.rule());
        detail.section("field.alerts.rule")
                .fact("field.name", Shown.code(finding.rule().key()));
        // A follower does not know the recorder's thresholds.
        if (backend.config().operations().follows()) {
            return;
        }
        detail.ifKnown("alerts.threshold", show.count(Double.isNaN(tuning.threshold()) ? null : tuning.threshold()))
                .fact(
                        finding.rule().counts() ? "alerts.within" : "alerts.hold",
                        Shown.text(texts.formats().duration(tuning.time())));
    }

    private static String advice(AlertRule rule) {
        return switch (rule) {
            case SOURCE_FAILING -> "alerts.advice.source";
            case PARTICIPANT_SILENT -> "alerts.advice.silent";
            case NODE_DOWN -> "alerts.advice.node";
            case QUEUE_BACKED_UP, TASK_PENDING -> "alerts.advice.waiting";
            case QUOTA_FULL -> "alerts.advice.quota";
            case QUEUE_CLOSED -> "alerts.advice.closed";
            case FAILURE_BURST -> "alerts.advice.failures";
            case SERVING_DEGRADED -> "alerts.advice.serving";
            case SERVING_SATURATED -> "alerts.advice.saturated";
            case SERVING_ERRORS -> "alerts.advice.errors";
            case GPU_HOT -> "alerts.advice.hot";
            case GPU_FAULTY -> "alerts.advice.faulty";
            case GPU_IDLE -> "alerts.advice.idle";
            case STORAGE_LOW, FREE_STORAGE_LOW -> "alerts.advice.storage";
            case BALANCE_LOW -> "alerts.advice.balance";
            case ALERTMANAGER -> "alertmanager.advice";
        };
    }
}
