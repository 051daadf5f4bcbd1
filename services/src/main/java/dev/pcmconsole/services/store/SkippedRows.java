package dev.pcmconsole.services.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the stored rows that could not be read, and those that could not be stored, each once however often a query meets it. */
final class SkippedRows {
    private static final Logger LOG = LoggerFactory.getLogger(SkippedRows.class);
    private static final int MOST_COUNTED = 100_000;

    private final Set<Integer> contentHashes = ConcurrentHashMap.newKeySet();

    void add(ResultSet row, RuntimeException cause) throws SQLException {
        List<@Nullable String> content = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            content.add(row.getString(column));
        }
        if (count() < MOST_COUNTED && contentHashes.add(content.hashCode())) {
            LOG.warn(
                    "A row of the history's table {} was skipped: {}",
                    row.getMetaData().getTableName(1),
                    cause.toString());
        }
    }

    /** The server's own words would quote the row. */
    void addRefused(List<@Nullable Object> values, SQLException cause) {
        if (count() < MOST_COUNTED && contentHashes.add(values.hashCode())) {
            LOG.warn("A row was not stored, since the database refused it with SQLSTATE {}", cause.getSQLState());
        }
    }

    int count() {
        return contentHashes.size();
    }
}
