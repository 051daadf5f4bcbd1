package dev.pcmconsole.services.store;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/**
 * The history's file, opened on first use. One that is damaged is set aside. One that is newer, or that this user may
 * not write, is left alone, and a database in memory stands in for it until the console ends. Any other failure, such
 * as a full disk, may pass, so the next use tries again.
 */
public final class SqliteStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(SqliteStore.class);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** With less free space than this, even SQLite's index file beside the history does not fit. */
    private static final long LEAST_ROOM_BYTES = 64 * 1024;

    private final SkippedRows skipped = new SkippedRows();
    private final @Nullable Path file;
    private final @Nullable Path libraryFolder;
    private final List<String> steps;
    private final boolean readOnly;
    private final Clock clock;
    private @Nullable Sql sql;
    private boolean suspect;
    private boolean closed;
    private volatile boolean inMemory;
    private volatile @Nullable Message problem;

    /**
     * With no file, the database is in memory. {@code libraryFolder} takes SQLite's native library where the temporary folder
     * will not do, and {@code steps} bring a file from each version to the next.
     */
    public SqliteStore(
            @Nullable Path file, @Nullable Path libraryFolder, List<String> steps, boolean readOnly, Clock clock) {
        this.steps = steps;
        this.libraryFolder = libraryFolder;
        this.file = file;
        this.readOnly = readOnly;
        this.clock = clock;
    }

    @Override
    public synchronized <T> T use(Sql.Work<T> work) throws StoreException {
        try {
            if (closed) {
                throw new SQLException("closed");
            }
            if (sql == null) {
                SqliteLibrary.load(libraryFolder);
                sql = open();
            }
            return work.with(sql);
        } catch (StoreRefusal e) {
            throw new StoreException(e.reason, e);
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

    @Override
    public Optional<Message> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public boolean exists() {
        return file != null && Files.exists(file);
    }

    @Override
    public int skippedRows() {
        return skipped.count();
    }

    @Override
    public boolean inMemory() {
        return inMemory;
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    /** SQLite reports a full disk as such only for some of its writes, so the free space is asked for too. */
    private StoreException failure(boolean full, Message cause, Throwable e) {
        boolean noRoom = full || (file != null && !readOnly && isFull(nearestExisting(file)));
        return new StoreException(noRoom ? Message.of("history.diskFull") : Message.of("history.failed", cause), e);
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
        SqliteSql standIn = new SqliteSql(null, false, skipped);
        standIn.migrate(steps);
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
        SqliteSql opened = new SqliteSql(path, readOnly, skipped);
        try {
            if (opened.number("PRAGMA user_version") > steps.size()) {
                throw new Newer();
            }
            // Checking a large file is slow, so it is done only after a query has reported damage. The file may be
            // sound
            // by now, if another console has replaced it.
            if (suspect
                    && !opened.list("PRAGMA quick_check(1)", row -> row.text("quick_check"))
                            .equals(List.of("ok"))) {
                throw new SQLException("quick_check failed", "", SQLiteErrorCode.SQLITE_CORRUPT.code);
            }
            suspect = false;
            if (!readOnly) {
                opened.run("PRAGMA journal_mode = WAL");
                opened.run("PRAGMA synchronous = FULL");
                opened.migrate(steps);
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
