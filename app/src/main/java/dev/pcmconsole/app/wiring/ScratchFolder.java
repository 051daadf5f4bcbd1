package dev.pcmconsole.app.wiring;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A private temporary folder of plain files. */
final class ScratchFolder implements AutoCloseable {
    private final Path path = Files.createTempDirectory("pcm-console-demo-");

    ScratchFolder() throws IOException {}

    Path resolve(String name) {
        return path.resolve(name);
    }

    /** Covers the files that are there now against Ctrl+C, which closes nothing. */
    void removeAtExit() {
        path.toFile().deleteOnExit();
        files().forEach(File::deleteOnExit);
    }

    @Override
    public void close() {
        files().forEach(File::delete);
        path.toFile().delete();
    }

    private List<File> files() {
        return List.of(requireNonNullElse(path.toFile().listFiles(), new File[0]));
    }
}
