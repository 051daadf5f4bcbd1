package dev.pcmconsole.services.store;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The current row of a query. A value that is missing or of the wrong type gives an unchecked exception. */
public final class SqlRow {
    private final ResultSet row;
    private final UnaryOperator<String> unescape;

    SqlRow(ResultSet row, UnaryOperator<String> unescape) {
        this.row = row;
        this.unescape = unescape;
    }

    public String text(String column) throws SQLException {
        return requireNonNull(textOrNull(column), column);
    }

    public @Nullable String textOrNull(String column) throws SQLException {
        String stored = row.getString(column);
        return stored == null ? null : unescape.apply(stored);
    }

    public <E extends Enum<E>> E constant(Class<E> type, String column) throws SQLException {
        return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
    }

    public Instant time(String column) throws SQLException {
        return Instant.ofEpochMilli(whole(column));
    }

    public @Nullable Instant timeOrNull(String column) throws SQLException {
        return row.getObject(column) == null ? null : time(column);
    }

    public long whole(String column) throws SQLException {
        return number(column).longValue();
    }

    public boolean flag(String column) throws SQLException {
        return whole(column) != 0;
    }

    public double real(String column) throws SQLException {
        return number(column).doubleValue();
    }

    public @Nullable Double realOrNull(String column) throws SQLException {
        return row.getObject(column) == null ? null : real(column);
    }

    public byte[] bytes(String column) throws SQLException {
        return requireNonNull(row.getBytes(column), column);
    }

    /** Every value by the name of its column, for copying the row as it is. */
    public Map<String, @Nullable Object> cells() throws SQLException {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            Object value = row.getObject(column);
            cells.put(
                    row.getMetaData().getColumnLabel(column),
                    value instanceof String text ? unescape.apply(text) : value);
        }
        return cells;
    }

    long first() throws SQLException {
        return row.getLong(1);
    }

    /** SQLite lets a column of numbers hold text, which the driver would read as 0. */
    private Number number(String column) throws SQLException {
        if (row.getObject(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number;
        }
        throw new IllegalArgumentException(column + " is not a number");
    }
}
