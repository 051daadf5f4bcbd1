package dev.pcmconsole.services.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** A connection to SQLite. */
final class SqliteSql extends Sql {
    private static final int BUSY_MILLIS = 5000;

    /** With no file, the database is in memory. */
    SqliteSql(@Nullable Path file, boolean readOnly, SkippedRows skipped) throws SQLException {
        super(connect(file, readOnly), skipped);
    }

    /** Brings a new or older file up to the last step, in a transaction because another console may be starting too. */
    void migrate(List<String> steps) throws SQLException {
        transaction(inside -> {
            for (int version = (int) number("PRAGMA user_version"); version < steps.size(); version++) {
                for (String statement : steps.get(version).split(";", -1)) {
                    run(statement);
                }
                run("PRAGMA user_version = " + (version + 1));
            }
            return true;
        });
    }

    @Override
    public boolean has(String table) throws SQLException {
        return number("SELECT count(*) FROM sqlite_master WHERE name = ?", table) > 0;
    }

    @Override
    public long bytesInUse() throws SQLException {
        return (number("PRAGMA page_count") - number("PRAGMA freelist_count")) * number("PRAGMA page_size");
    }

    @Override
    public void afterDeleting() throws SQLException {
        run("PRAGMA wal_checkpoint(TRUNCATE)");
    }

    @Override
    public String indexedBy(String index) {
        return " INDEXED BY " + index;
    }

    @Override
    public void keepWritersFrom(String table) {
        // A transaction that writes has the whole file to itself.
    }

    @Override
    void begin(boolean readOnly) throws SQLException {
        run(readOnly ? "BEGIN" : "BEGIN IMMEDIATE");
    }

    private static Connection connect(@Nullable Path file, boolean readOnly) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.setReadOnly(readOnly);
        // A large sort would otherwise need room in the temporary folder.
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        return config.createConnection("jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri()));
    }
}
