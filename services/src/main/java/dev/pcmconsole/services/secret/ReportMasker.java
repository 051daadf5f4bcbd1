package dev.pcmconsole.services.secret;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Report;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Masks the secrets in one source's reports, round after round. Every row passes here before anything else sees it. A
 * row that is the last round's object is not looked at again, and gives the last round's result.
 */
public final class ReportMasker {
    private final Redactor redactor;

    /** Each row of the last report, with what it became. It is replaced whole, so that any thread may read it. */
    private volatile IdentityHashMap<Row, Row> maskedRows = new IdentityHashMap<>();

    private List<String> knownSecrets = List.of();

    public ReportMasker(Redactor redactor) {
        this.redactor = redactor;
    }

    /** One round at a time. */
    public Report mask(Report report) {
        List<String> secrets = redactor.known();
        IdentityHashMap<Row, Row> earlier = secrets.equals(knownSecrets) ? maskedRows : new IdentityHashMap<>();
        IdentityHashMap<Row, Row> rows = new IdentityHashMap<>(maskedRows.size());
        RecordTexts texts = new RecordTexts(redactor::rowText) {
            @Override
            Object edited(Object value) {
                if (!(value instanceof Row row)) {
                    return super.edited(value);
                }
                Row known = earlier.get(row);
                Row masked = known == null ? (Row) super.edited(row) : known;
                rows.put(row, masked);
                return masked;
            }
        };
        Report masked = (Report) texts.edited(report);
        maskedRows = rows;
        knownSecrets = secrets;
        return masked;
    }

    /** The row as its source reported it, if masking changed it. It is for that source alone: a log's path may hold the job's name. */
    public Optional<Row> unmasked(Class<? extends Row> type, Origin origin) {
        return maskedRows.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(entry.getValue()))
                .map(Map.Entry::getKey)
                .filter(row -> type.isInstance(row)
                        && row.origins().stream().anyMatch(own -> own.ref().equals(origin.ref())))
                .findFirst();
    }
}
