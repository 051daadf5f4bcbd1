package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.store.Revision;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.StoreRefusal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Copies a history's file into a team's store. Two consoles date one change differently, so for any time that the store has
 * observed, its own records stand and the file's are passed over. A second copy therefore adds nothing.
 */
public final class HistoryCopy {
    private static final int BATCH = 2000;

    /** A row of the journal may be megabytes. */
    private static final int JOURNAL_BATCH = 10;

    private static final String KEEP_STORED = "ON CONFLICT DO NOTHING";
    private static final long LOCK = 0x70636d5f637079L;

    /** {@code known} is the part of the file's time that the store had already, and {@code skipped} counts bad rows. */
    public record Result(long events, Duration copied, Duration known, int skipped) {}

    private final Sql from;
    private final Sql into;
    private final List<Span> ofFile;
    private final List<Span> ofStore;
    private long rowsAdded;

    private HistoryCopy(Sql from, Sql into) throws SQLException {
        this.from = from;
        this.into = into;
        ofFile = observed(from);
        ofStore = observed(into);
    }

    public static Result copy(History file, History team) throws HistoryException {
        file.database.use(sql -> true);
        Optional<Message> unusable = file.problem();
        if (unusable.isPresent()) {
            throw new HistoryException(unusable.get(), null);
        }
        // One snapshot, since a console may still be writing to the file.
        Result result = file.database.use(outside -> outside.snapshot(from -> {
            try {
                return team.database.use(into -> into.transaction(inside -> {
                    // Passing over rows that the store has sends it nothing, for as long as that takes.
                    inside.run("SET LOCAL idle_in_transaction_session_timeout = 0");
                    inside.run("SELECT pg_advisory_xact_lock(?)", LOCK);
                    return new HistoryCopy(from, inside).all();
                }));
            } catch (HistoryException e) {
                throw new StoreRefusal(e.reason());
            }
        }));
        team.database.use(sql -> Revision.write(sql, inside -> true));
        int skipped =
                file.database.store().skippedRows() + team.database.store().skippedRows();
        return new Result(result.events, result.copied, result.known, skipped);
    }

    private Result all() throws SQLException {
        Set<Span> hours = new HashSet<>();
        table("events", KEEP_STORED, row -> {
            boolean taken = isNew(time(row, "time"));
            if (taken) {
                hours.add(Summaries.hourOf(time(row, "time")));
            }
            return taken;
        });
        long events = rowsAdded;
        table("load", KEEP_STORED, row -> isNew(time(row, "time")));
        Set<Instant> counted = new HashSet<>(into.list("SELECT DISTINCT time FROM census", row -> row.time("time")));
        table("census", KEEP_STORED, row -> isNew(time(row, "time")) && !counted.contains(time(row, "time")));
        for (String whole : List.of("finished", "handlings", "handlers", "notes", "cuts")) {
            table(whole, KEEP_STORED, row -> true);
        }
        hours("usage", UsageTable.ADD);
        hours("allocations", AllocationTable.ADD);
        alerts();
        journal();
        List<Span> added =
                ofFile.stream().flatMap(span -> span.without(ofStore).stream()).toList();
        PendingWrites.writeObserved(into, added);
        // This comes last, since the recorder cannot sum up an hour from here to the commit.
        Summaries.forget(into, hours);
        return new Result(events, lengthOf(added), lengthOf(ofFile).minus(lengthOf(added)), 0);
    }

    /** An hour is added to the store's only if the two observed different parts of it. */
    private void hours(String table, String add) throws SQLException {
        table(table, add, row -> isApart(time(row, "time")));
        table(table, KEEP_STORED, row -> !isApart(time(row, "time")));
    }

    private boolean isApart(Instant hour) {
        Span whole = new Span(hour, hour.plus(Duration.ofHours(1)));
        List<Span> own = whole.without(whole.without(ofFile));
        return !own.isEmpty()
                && own.stream().allMatch(span -> span.without(ofStore).equals(List.of(span)));
    }

    /** An alert that the file left firing is the store's open one, or else was over when the store next looked. */
    private void alerts() throws SQLException {
        Set<String> open =
                new HashSet<>(into.list("SELECT id FROM alerts WHERE resolved IS NULL", row -> row.text("id")));
        table("alerts", KEEP_STORED, row -> {
            if (row.get("resolved") == null) {
                if (open.contains(row.get("id"))) {
                    return false;
                }
                Instant confirmed = time(row, "confirmed");
                ofStore.stream()
                        .map(Span::from)
                        .filter(confirmed::isBefore)
                        .findFirst()
                        .ifPresent(next -> row.put("resolved", next));
            }
            return isNew(time(row, "fired"));
        });
    }

    /** The journal's ids give the order of writing, so the copies get lower ones than any that the store has. */
    private void journal() throws SQLException {
        if (!from.has("journal")) {
            return;
        }
        long shift = Math.min(0, into.number("SELECT min(id) FROM journal"))
                - from.number("SELECT max(id) FROM journal")
                - 1;
        List<Span> kept = Span.joined(
                JournalTable.all(into).stream().map(JournalTable.Head::span).toList());
        table("journal", KEEP_STORED, row -> {
            row.put("id", ((Number) requireNonNull(row.get("id"))).longValue() + shift);
            Instant finish = time(row, "finish");
            // What follows a chunk is of no use without it, so only a segment's end may be left out.
            Instant start = Instant.ofEpochMilli(
                    from.number("SELECT min(start) FROM journal WHERE segment = ?", row.get("segment")));
            return kept.stream()
                    .allMatch(span -> span.to().isBefore(start) || span.from().isAfter(finish));
        });
    }

    /** It says whether to copy a row, and may change it. */
    private interface Choice {
        boolean takes(Map<String, @Nullable Object> row) throws SQLException;
    }

    private void table(String table, String onConflict, Choice choice) throws SQLException {
        if (!from.has(table)) {
            return;
        }
        List<Map<String, @Nullable Object>> batch = new ArrayList<>();
        from.list("SELECT * FROM " + table, row -> {
            Map<String, @Nullable Object> cells = row.cells();
            if (choice.takes(cells)) {
                batch.add(cells);
            }
            if (batch.size() >= (table.equals("journal") ? JOURNAL_BATCH : BATCH)) {
                flush(table, onConflict, batch);
            }
            return true;
        });
        flush(table, onConflict, batch);
    }

    private void flush(String table, String onConflict, List<Map<String, @Nullable Object>> batch) throws SQLException {
        if (!batch.isEmpty()) {
            Set<String> names = batch.get(0).keySet();
            String columns = names.stream()
                    .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                    .collect(Collectors.joining(", "));
            rowsAdded += into.runEach(
                    "INSERT INTO " + table + " AS old (" + columns + ") VALUES (?" + ", ?".repeat(names.size() - 1)
                            + ") " + onConflict,
                    batch,
                    row -> new ArrayList<>(row.values()));
            batch.clear();
        }
    }

    private boolean isNew(Instant time) {
        return ofStore.stream().noneMatch(span -> !time.isBefore(span.from()) && !time.isAfter(span.to()));
    }

    private static Instant time(Map<String, @Nullable Object> row, String column) {
        return Instant.ofEpochMilli(((Number) requireNonNull(row.get(column))).longValue());
    }

    private static List<Span> observed(Sql sql) throws SQLException {
        return Span.joined(sql.list("SELECT * FROM observed", row -> new Span(row.time("start"), row.time("finish"))));
    }

    private static Duration lengthOf(List<Span> spans) {
        return spans.stream().map(Span::length).reduce(Duration.ZERO, Duration::plus);
    }
}
