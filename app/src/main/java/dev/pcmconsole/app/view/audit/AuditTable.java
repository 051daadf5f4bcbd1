package dev.pcmconsole.app.view.audit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** The columns and details of the audit log. */
final class AuditTable implements TableSpec<AuditRow> {
    /** What was read of the file. */
    record Reading(List<AuditRow> rows, List<Message> caveats) {}

    private final Texts texts;
    private final String place;
    private volatile Reading reading = new Reading(List.of(), List.of());

    AuditTable(Texts texts, String place) {
        this.texts = texts;
        this.place = place;
    }

    void set(Reading next) {
        reading = next;
    }

    @Override
    public Schema<AuditRow> schema() {
        return AuditRow.SCHEMA;
    }

    @Override
    public List<AuditRow> rows(ScopedFleet fleet) {
        return reading.rows();
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return reading.caveats();
    }

    @Override
    public List<Column<AuditRow>> columns() {
        return new Columns<>(schema(), texts)
                .field("time", 130)
                .field("title", 160)
                .field("target", 230)
                .field("participant", 150)
                .field("user", 90)
                .field("outcome", 110, row -> outcome(row.outcome()))
                .priority("target", "title", "outcome", "time", "user")
                .build();
    }

    @Override
    public Comparator<AuditRow> defaultOrder() {
        return Comparator.comparing((AuditRow row) -> requireNonNullElse(AuditRow.timeOf(row.first()), Instant.MIN))
                .reversed()
                .thenComparing(AuditRow::key);
    }

    @Override
    public void describe(AuditRow row, Fleet fleet, DetailBuilder detail) {
        AuditEntry first = row.first();
        if (row.last().outcome() == null) {
            detail.callout(texts.word(Outcome.UNKNOWN), texts.get("audit.unended"), "");
        }
        detail.status(outcome(row.outcome()).withAside(first.title()))
                .ifKnown("field.participant", first.participant())
                .fact("audit.field.connection", Shown.text(first.connection()))
                .fact("connections.field.address", Shown.code(first.address()))
                .fact("field.user", Shown.text(first.user()))
                .ifKnown("audit.field.message", row.last().message())
                .section("audit.asked");
        first.details().forEach((name, value) -> detail.item(Shown.text(name), Shown.text(value)));
        detail.section("audit.steps");
        for (AuditEntry entry : row.entries()) {
            Instant time = AuditRow.timeOf(entry);
            Outcome outcome = entry.outcome();
            detail.item(
                    Shown.text(texts.word(entry.step()))
                            .withAside(time == null ? "" : texts.formats().fullTime(time)),
                    outcome == null ? Shown.NOTHING : outcome(outcome));
        }
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.FILE_TEXT, texts.get("audit.empty"), sourceHint()));
    }

    @Override
    public String filterHint() {
        return "outcome:failed,unknown time<1d";
    }

    @Override
    public String sourceHint() {
        return texts.get("audit.empty.why", place);
    }

    private Shown outcome(Outcome outcome) {
        return Shown.marked(ActionSheets.markOf(outcome), texts.word(outcome));
    }
}
