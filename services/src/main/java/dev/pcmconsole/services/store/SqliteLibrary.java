package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite's native code. An installed package has it in its runtime. Otherwise the driver unpacks it, by default
 * into the temporary folder, which a hardened or full machine does not let it run from.
 */
final class SqliteLibrary {
    private static final String UNPACK_FOLDER = "org.sqlite.tmpdir";
    private static final long ROOM_BYTES = 4L << 20;

    private static boolean loaded;
    private static @Nullable Message failure;

    private SqliteLibrary() {}

    /** {@code otherFolder} is used where the temporary folder will not do. */
    static synchronized void load(@Nullable Path otherFolder) throws StoreException {
        // Each attempt of the driver leaves a copy of the library behind, so it gets only one.
        if (failure != null) {
            throw new StoreException(failure, null);
        }
        if (loaded) {
            return;
        }
        File runtime = new File(System.getProperty("sun.boot.library.path", ""));
        if (new File(runtime, LibraryLoaderUtil.getNativeLibName()).isFile()) {
            System.setProperty("org.sqlite.lib.path", runtime.getPath());
        } else {
            System.setProperty(UNPACK_FOLDER, folderToRunFrom(otherFolder).toString());
        }
        try {
            loaded = SQLiteJDBCLoader.initialize();
        } catch (Exception | LinkageError e) {
            failure = Message.of("history.failed", e.toString());
            throw new StoreException(failure, e);
        }
    }

    private static Path folderToRunFrom(@Nullable Path otherFolder) throws StoreException {
        Path temporary = Path.of(System.getProperty(UNPACK_FOLDER, System.getProperty("java.io.tmpdir")));
        List<Path> folders = Stream.concat(Stream.of(temporary), Stream.ofNullable(otherFolder))
                .toList();
        return folders.stream()
                .filter(SqliteLibrary::canRunFrom)
                .findFirst()
                .orElseThrow(() -> new StoreException(
                        Message.of(
                                "history.noLibrary",
                                folders.stream().map(Path::toString).collect(Collectors.joining(", "))),
                        null));
    }

    private static boolean canRunFrom(Path folder) {
        try {
            File probe = Files.createTempFile(Files.createDirectories(folder), "sqlite-probe", null)
                    .toFile();
            try {
                // On a noexec mount the permission can be set, but the system then denies it.
                return probe.getUsableSpace() >= ROOM_BYTES && probe.setExecutable(true) && probe.canExecute();
            } finally {
                probe.delete();
            }
        } catch (IOException e) {
            return false;
        }
    }
}
