package dev.pcmconsole.app.kit.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.RowAlerts;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;

/** The alerts about each row of a table, for its column and for the top of its detail pane. */
public final class AlertColumn<R extends Row> {
    private final BiFunction<RowAlerts, R, List<Alert>> about;
    private final Texts texts;

    /** A column is given only its row, so the alerts of the table's newest fleet are kept here. */
    private volatile RowAlerts newest = new RowAlerts(Fleet.empty(Instant.EPOCH));

    public AlertColumn(BiFunction<RowAlerts, R, List<Alert>> about, Texts texts) {
        this.about = about;
        this.texts = texts;
    }

    /** To be called whenever the table takes its rows from a fleet. */
    public void follow(Fleet fleet) {
        newest = new RowAlerts(fleet);
    }

    /** Sorts by the gravest alert, and then by their number. */
    public Field<R> field() {
        return new Field.Quantity<>("activeAlerts", Unit.COUNT, row -> {
            List<Alert> own = about.apply(newest, row);
            return own.isEmpty()
                    ? null
                    : own.size() + (gravest(own).severity() == Severity.CRITICAL ? Short.MAX_VALUE : 0);
        });
    }

    /** The gravest, with the number of others. A row with none is blank, which does not claim that all is well. */
    public Shown cell(R row) {
        List<Alert> own = about.apply(newest, row);
        return own.isEmpty()
                ? Shown.NOTHING
                : brief(gravest(own)).withAside(own.size() > 1 ? "+" + (own.size() - 1) : "");
    }

    public void describe(R row, Fleet fleet, DetailBuilder detail) {
        detail.facts(
                "field.activeAlerts",
                about.apply(new RowAlerts(fleet), row).stream()
                        .map(alert -> AlertWords.link(alert, texts))
                        .toList());
    }

    /** A headline would be cut in a column, and mostly repeats the row's name. */
    private Shown brief(Alert alert) {
        String key = switch (alert.finding().rule()) {
            case SOURCE_FAILING -> "alerts.brief.source";
            case PARTICIPANT_SILENT -> "alerts.brief.silent";
            case NODE_DOWN -> "alerts.brief.node";
            case QUEUE_BACKED_UP -> "alerts.brief.backlog";
            case QUOTA_FULL -> "alerts.brief.quota";
            case QUEUE_CLOSED -> "alerts.brief.closed";
            case TASK_PENDING -> "alerts.brief.waiting";
            case FAILURE_BURST -> "alerts.brief.failures";
            case SERVING_DEGRADED -> "alerts.brief.serving";
            case SERVING_SATURATED -> "alerts.brief.saturated";
            case SERVING_ERRORS -> "alerts.brief.errors";
            case GPU_HOT -> "alerts.brief.hot";
            case GPU_FAULTY -> "alerts.brief.faulty";
            case GPU_IDLE -> "alerts.brief.idle";
            case STORAGE_LOW, FREE_STORAGE_LOW -> "alerts.brief.storage";
            case BALANCE_LOW -> "alerts.brief.balance";
            case ALERTMANAGER -> "alertmanager.unnamed";
        };
        String name = alert.foreign() ? alert.finding().ruleName() : null;
        return Shown.marked(AlertWords.mark(alert), requireNonNullElse(name, texts.get(key)))
                .linkedTo(Link.toRow(RowKind.ALERTS, alert.key()));
    }

    private static Alert gravest(List<Alert> alerts) {
        return Collections.min(alerts, Comparator.comparing(Alert::severity));
    }
}
