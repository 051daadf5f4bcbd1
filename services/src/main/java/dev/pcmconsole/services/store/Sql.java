package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Names;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection, for statements that SQLite and PostgreSQL both understand. Times are stored as milliseconds since 1970,
 * constants by their lower-case names, and truth as 1 or 0.
 */
public abstract class Sql implements AutoCloseable {
    final Connection connection;
    final SkippedRows skipped;

    /** It throws an unchecked exception for a row whose content makes no sense, and that row is skipped. */
    public interface Reader<T> {
        T read(SqlRow row) throws SQLException;
    }

    public interface Work<T> {
        T with(Sql sql) throws SQLException;
    }

    Sql(Connection connection, SkippedRows skipped) {
        this.connection = connection;
        this.skipped = skipped;
    }

    /** A command only reads, and so may meet a file that has not been brought up to this version. */
    public abstract boolean has(String table) throws SQLException;

    /** The size that {@code maxSize} bounds. */
    public abstract long bytesInUse() throws SQLException;

    /** To be called, outside a transaction, when many rows have been deleted. */
    public abstract void afterDeleting() throws SQLException;

    /** What follows a table's name to make a query read only that index, where the database needs to be told. */
    public abstract String indexedBy(String index);

    /** Until this transaction ends, no other changes the table. It waits for those that have. */
    public abstract void keepWritersFrom(String table) throws SQLException;

    abstract void begin(boolean readOnly) throws SQLException;

    String escape(String text) {
        return text;
    }

    String unescape(String stored) {
        return stored;
    }

    public final void run(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, Arrays.asList(values));
            prepared.execute();
        }
    }

    /** Says how many rows the statement changed. */
    public final long change(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, Arrays.asList(values));
            return prepared.executeUpdate();
        }
    }

    /** For use in a transaction. It says how many rows were changed. */
    public <T> long runEach(String statement, Collection<T> items, Function<T, List<@Nullable Object>> values)
            throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            long changed = 0;
            for (T item : items) {
                bind(prepared, values.apply(item));
                changed += prepared.executeUpdate();
            }
            return changed;
        }
    }

    public final <T> List<T> list(String query, Reader<T> reader, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, Arrays.asList(values));
            try (ResultSet rows = prepared.executeQuery()) {
                SqlRow row = new SqlRow(rows, this::unescape);
                List<T> list = new ArrayList<>();
                while (rows.next()) {
                    try {
                        list.add(reader.read(row));
                    } catch (RuntimeException bad) {
                        skipped.add(rows, bad);
                    }
                }
                return list;
            }
        }
    }

    /** The first value of the first row, or else 0. */
    public final long number(String query, @Nullable Object... values) throws SQLException {
        return list(query, SqlRow::first, values).stream().findFirst().orElse(0L);
    }

    /** All of it or none. */
    public final <T> T transaction(Work<T> work) throws SQLException {
        begin(false);
        return finish(work);
    }

    /** Its queries all see the same state. */
    public final <T> T snapshot(Work<T> work) throws SQLException {
        begin(true);
        return finish(work);
    }

    private <T> T finish(Work<T> work) throws SQLException {
        try {
            T result = work.with(this);
            run("COMMIT");
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                run("ROLLBACK");
            } catch (SQLException rolledBackAlready) {
                e.addSuppressed(rolledBackAlready);
            }
            throw e;
        }
    }

    public static List<@Nullable Object> values(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    @Override
    public final void close() throws SQLException {
        connection.close();
    }

    final void bind(PreparedStatement prepared, List<@Nullable Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            prepared.setObject(i + 1, stored(values.get(i)));
        }
    }

    private @Nullable Object stored(@Nullable Object value) {
        if (value instanceof Instant time) {
            return time.toEpochMilli();
        }
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (value instanceof Enum<?> word) {
            return Names.of(word);
        }
        return value instanceof String text ? escape(text) : value;
    }
}
