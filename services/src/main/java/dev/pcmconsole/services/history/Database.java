package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/**
 * The history's file, opened on first use. One that is damaged is set aside. One that is newer, or cannot be opened,
 * is left alone, and a database in memory stands in for it until the console ends.
 */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final @Nullable Path file;
    private final boolean readOnly;
    private final Clock clock;
    private @Nullable Sql sql;
    private boolean suspect;
    private boolean closed;
    private volatile boolean inMemory;
    private volatile @Nullable Message problem;

    Database(@Nullable Path file, boolean readOnly, Clock clock) {
        this.file = file;
        this.readOnly = readOnly;
        this.clock = clock;
    }

    synchronized <T> T use(Sql.Work<T> work) throws HistoryException {
        try {
            if (closed) {
                throw new SQLException("closed");
            }
            if (sql == null) {
                sql = open();
            }
            return work.with(sql);
        } catch (SQLException e) {
            if (damaged(e)) {
                suspect = true;
                disconnect();
            }
            boolean full = e.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code;
            throw new HistoryException(
                    full
                            ? Message.of("history.diskFull")
                            : Message.of("history.failed", String.valueOf(e.getMessage())),
                    e);
        }
    }

    /** What became of the file, if it could not be used as it was. */
    @Nullable
    Message problem() {
        return problem;
    }

    boolean inMemory() {
        return inMemory;
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    private Sql open() throws SQLException {
        if (file != null && (!readOnly || Files.exists(file))) {
            try {
                return openOrReplace(file);
            } catch (SQLException e) {
                if (e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
                    throw e;
                }
                problem = Message.of("history.unusable", file.toString(), String.valueOf(e.getMessage()));
            } catch (IOException e) {
                problem = Message.of("history.unusable", file.toString(), TextFiles.explain(file, e));
            } catch (Newer e) {
                problem = Message.of("history.newer", file.toString());
            }
        }
        inMemory = true;
        Sql standIn = new Sql(null, false);
        Tables.create(standIn);
        return standIn;
    }

    private Sql openOrReplace(Path path) throws SQLException, IOException, Newer {
        Files.createDirectories(requireNonNull(path.getParent()));
        try {
            return connect(path);
        } catch (SQLException e) {
            if (readOnly || !damaged(e)) {
                throw e;
            }
        }
        Path kept = path.resolveSibling(path.getFileName() + ".damaged-" + STAMP.format(clock.instant()));
        for (String part : List.of("-wal", "-shm", "")) {
            if (Files.exists(Path.of(path + part))) {
                Files.move(Path.of(path + part), Path.of(kept + part));
            }
        }
        problem = Message.of("history.damaged", kept.toString());
        return connect(path);
    }

    private Sql connect(Path path) throws SQLException, Newer {
        Sql opened = new Sql(path, readOnly);
        try {
            if (opened.number("PRAGMA user_version") > Tables.VERSION) {
                throw new Newer();
            }
            // Checking a large file is slow, so it waits for a sign. Another console may have replaced the file since.
            if (suspect
                    && !opened.list("PRAGMA quick_check(1)", row -> row.getString(1))
                            .equals(List.of("ok"))) {
                throw new SQLException("quick_check failed", "", SQLiteErrorCode.SQLITE_CORRUPT.code);
            }
            suspect = false;
            if (!readOnly) {
                opened.run("PRAGMA journal_mode = WAL");
                opened.run("PRAGMA synchronous = FULL");
                Tables.create(opened);
            }
            return opened;
        } catch (SQLException | Newer e) {
            opened.close();
            throw e;
        }
    }

    private static boolean damaged(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code;
    }

    private void disconnect() {
        try {
            if (sql != null) {
                sql.close();
            }
        } catch (SQLException e) {
            LOG.warn("The history did not close", e);
        }
        sql = null;
    }

    private static final class Newer extends Exception {
        private static final long serialVersionUID = 1;
    }
}
