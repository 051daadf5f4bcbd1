package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.system.TextFiles;
import java.io.File;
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
 * The history's file, opened on first use. One that is damaged is set aside. One that is newer, or that this user may
 * not write, is left alone, and a database in memory stands in for it until the console ends. Any other failure, such
 * as a full disk, may pass, so the next use tries again.
 */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** With less free space than this, even SQLite's index file beside the history does not fit. */
    private static final long LEAST_ROOM_BYTES = 64 * 1024;

    private static final long MEMORY_BYTES = 16L << 20;

    private final SkippedRows skipped = new SkippedRows();
    private final @Nullable Path file;
    private final @Nullable Path libraryFolder;
    private final boolean readOnly;
    private final Clock clock;
    private @Nullable Sql sql;
    private boolean suspect;
    private boolean closed;
    private volatile boolean inMemory;
    private volatile @Nullable Message problem;

    Database(@Nullable Path file, @Nullable Path libraryFolder, boolean readOnly, Clock clock) {
        this.libraryFolder = libraryFolder;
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
                SqliteLibrary.load(libraryFolder);
                sql = open();
            }
            return work.with(sql);
        } catch (SQLException e) {
            if (damaged(e)) {
                suspect = true;
                disconnect();
            }
            throw failure(
                    e.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code,
                    Message.verbatim(String.valueOf(e.getMessage())),
                    e);
        } catch (IOException e) {
            throw failure(false, TextFiles.explain(requireNonNull(file), e), e);
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The history failed", e);
            throw failure(false, Message.verbatim(e.getClass().getSimpleName()), e);
        }
    }

    /** Why the file was set aside or is not in use, if that is so. */
    @Nullable
    Message problem() {
        return problem;
    }

    boolean exists() {
        return file != null && Files.exists(file);
    }

    int skippedRows() {
        return skipped.count();
    }

    /** A stand-in in memory is kept far smaller than a file. */
    Operations.Retention bounded(Operations.Retention wanted) {
        return inMemory
                ? new Operations.Retention(wanted.keep(), Math.min(MEMORY_BYTES, wanted.bytes()), wanted.replay())
                : wanted;
    }

    boolean inMemory() {
        return inMemory;
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    /** SQLite reports a full disk as such only for some of its writes, so the free space is asked for too. */
    private HistoryException failure(boolean full, Message cause, Throwable e) {
        boolean noRoom = full || (file != null && !readOnly && isFull(nearestExisting(file)));
        return new HistoryException(noRoom ? Message.of("history.diskFull") : Message.of("history.failed", cause), e);
    }

    private Sql open() throws SQLException, IOException {
        if (file != null && (!readOnly || Files.exists(file))) {
            try {
                return openOrReplace(file);
            } catch (SQLException | IOException e) {
                boolean busy =
                        e instanceof SQLException sqlite && sqlite.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code;
                if (busy || (!readOnly && mayWrite(file))) {
                    throw e;
                }
                problem = Message.of(
                        "history.unusable",
                        file.toString(),
                        e instanceof IOException io ? TextFiles.explain(file, io) : String.valueOf(e.getMessage()));
            } catch (Newer e) {
                problem = Message.of("history.newer", file.toString());
            }
        }
        inMemory = true;
        Sql standIn = new Sql(null, false, skipped);
        Tables.create(standIn);
        return standIn;
    }

    private static boolean mayWrite(Path file) {
        File existing = nearestExisting(file);
        return existing.canWrite() && (Files.exists(file) ? existing.isFile() : existing.isDirectory());
    }

    private static boolean isFull(File place) {
        return place.getTotalSpace() > 0 && place.getUsableSpace() < LEAST_ROOM_BYTES;
    }

    private static File nearestExisting(Path path) {
        Path parent = path.toAbsolutePath().getParent();
        return parent == null || Files.exists(path) ? path.toFile() : nearestExisting(parent);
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
        Sql fresh = connect(path);
        Salvage.copy(kept, fresh);
        return fresh;
    }

    private Sql connect(Path path) throws SQLException, Newer {
        Sql opened = new Sql(path, readOnly, skipped);
        try {
            if (opened.number("PRAGMA user_version") > Tables.VERSION) {
                throw new Newer();
            }
            // Checking a large file is slow, so it is done only after a query has reported damage. The file may be
            // sound
            // by now, if another console has replaced it.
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
