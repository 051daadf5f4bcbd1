package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Names;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** One SQLite connection. Times are stored as milliseconds since 1970, and constants by their lower-case names. */
final class Sql implements AutoCloseable {
    private static final int BUSY_MILLIS = 5000;

    private final Connection connection;
    private final SkippedRows skipped;

    /** It throws an unchecked exception for a row whose content makes no sense, and that row is skipped. */
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Work<T> {
        T with(Sql sql) throws SQLException;
    }

    /** With no file, the database is in memory. */
    Sql(@Nullable Path file, boolean readOnly, SkippedRows skipped) throws SQLException {
        this.skipped = skipped;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.setReadOnly(readOnly);
        // A large sort would otherwise need room in the temporary folder.
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        connection = config.createConnection("jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri()));
    }

    void run(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, Arrays.asList(values));
            prepared.execute();
        }
    }

    <T> void runEach(String statement, Collection<T> items, Function<T, List<@Nullable Object>> values)
            throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (T item : items) {
                bind(prepared, values.apply(item));
                prepared.executeUpdate();
            }
        }
    }

    <T> List<T> list(String query, Reader<T> reader, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, Arrays.asList(values));
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> list = new ArrayList<>();
                while (rows.next()) {
                    try {
                        list.add(reader.read(rows));
                    } catch (RuntimeException bad) {
                        skipped.add(rows, bad);
                    }
                }
                return list;
            }
        }
    }

    long number(String query, @Nullable Object... values) throws SQLException {
        return list(query, row -> row.getLong(1), values).stream().findFirst().orElse(0L);
    }

    /** All of it or none. */
    <T> T transaction(Work<T> work) throws SQLException {
        run("BEGIN IMMEDIATE");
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

    static List<@Nullable Object> values(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : time(row, column);
    }

    static Instant time(ResultSet row, String column) throws SQLException {
        return Instant.ofEpochMilli(figure(row, column).longValue());
    }

    static @Nullable Double real(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : figure(row, column).doubleValue();
    }

    /** SQLite lets a column of numbers hold text, which the driver would read as 0. */
    static Number figure(ResultSet row, String column) throws SQLException {
        if (row.getObject(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number;
        }
        throw new IllegalArgumentException(column + " is not a number");
    }

    static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static void bind(PreparedStatement prepared, List<@Nullable Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            prepared.setObject(
                    i + 1,
                    value instanceof Instant time
                            ? (Object) time.toEpochMilli()
                            : value instanceof Enum<?> word ? Names.of(word) : value);
        }
    }
}
