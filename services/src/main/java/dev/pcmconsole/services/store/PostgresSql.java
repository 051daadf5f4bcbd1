package dev.pcmconsole.services.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A connection to PostgreSQL. */
final class PostgresSql extends Sql {
    static final long UNMEASURED = -1;

    /** PostgreSQL's text cannot hold NUL, so that is stored as this noncharacter and "0", and this one with "1". */
    private static final String ESCAPE = "\uFFFF";

    private static final double SAMPLE_BYTES = 32e6;

    private final AtomicLong bytesBesideJournal;

    /** {@code bytesBesideJournal} is shared by all connections of a store. */
    PostgresSql(Connection connection, SkippedRows skipped, AtomicLong bytesBesideJournal) {
        super(connection, skipped);
        this.bytesBesideJournal = bytesBesideJournal;
    }

    /** A schema of another version is not opened at all. */
    @Override
    public boolean has(String table) {
        return true;
    }

    /**
     * The content of the rows, since a table's file does not shrink when rows go. Measuring reads rows, so all but the
     * journal is measured only after a deletion, and a large table by a sample. The audit log is never cut, and does not count.
     */
    @Override
    public long bytesInUse() throws SQLException {
        long rest = bytesBesideJournal.get();
        if (rest == UNMEASURED) {
            rest = 0;
            for (String table : list(
                    "SELECT tablename FROM pg_tables WHERE schemaname = ? AND tablename NOT IN ('journal', 'audit')",
                    row -> row.text("tablename"),
                    PostgresSchema.NAME)) {
                rest += contentOf('"' + table.replace("\"", "\"\"") + '"');
            }
            bytesBesideJournal.set(rest);
        }
        return rest + number("SELECT sum(length(samples) + length(readings)) FROM journal");
    }

    @Override
    public void afterDeleting() {
        bytesBesideJournal.set(UNMEASURED);
    }

    @Override
    public String indexedBy(String index) {
        return "";
    }

    /** All go in one exchange. If the server refuses a value, such as a key too long for an index, only its row is left out. */
    @Override
    public <T> long runEach(String statement, Collection<T> items, Function<T, List<@Nullable Object>> values)
            throws SQLException {
        if (items.isEmpty()) {
            return 0;
        }
        long changed = 0;
        run("SAVEPOINT batch");
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (T item : items) {
                bind(prepared, values.apply(item));
                prepared.addBatch();
            }
            changed = IntStream.of(prepared.executeBatch()).sum();
        } catch (SQLException e) {
            if (!isBadValue(e)) {
                throw e;
            }
            run("ROLLBACK TO SAVEPOINT batch");
            List<T> all = List.copyOf(items);
            if (all.size() == 1) {
                skipped.addRefused(values.apply(all.get(0)), e);
            } else {
                changed = runEach(statement, all.subList(0, all.size() / 2), values)
                        + runEach(statement, all.subList(all.size() / 2, all.size()), values);
            }
        }
        run("RELEASE SAVEPOINT batch");
        return changed;
    }

    @Override
    public void keepWritersFrom(String table) throws SQLException {
        run("LOCK TABLE " + table + " IN SHARE ROW EXCLUSIVE MODE");
    }

    @Override
    void begin(boolean readOnly) throws SQLException {
        run(readOnly ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN");
    }

    @Override
    String escape(String text) {
        return text.replace(ESCAPE, ESCAPE + "1").replace("\0", ESCAPE + "0");
    }

    @Override
    String unescape(String stored) {
        return stored.replace(ESCAPE + "0", "\0").replace(ESCAPE + "1", ESCAPE);
    }

    private long contentOf(String table) throws SQLException {
        double share = Math.min(1, SAMPLE_BYTES / Math.max(1, number("SELECT pg_relation_size(?::regclass)", table)));
        return Math.round(
                number("SELECT sum(pg_column_size(t.*)) FROM " + table + " t TABLESAMPLE SYSTEM (?::real)", 100 * share)
                        / share);
    }

    /** The classes of a bad value and of a value over a limit, and the codes of a null or a wrong type in a column. */
    private static boolean isBadValue(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("(22|54)...|23502|42804");
    }
}
