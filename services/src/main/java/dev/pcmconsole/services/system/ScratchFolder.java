package dev.pcmconsole.services.system;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A private temporary folder of plain files. It is also removed after Ctrl+C, which closes nothing. */
public final class ScratchFolder implements AutoCloseable {
    private final Path path = Files.createTempDirectory("pcm-console-demo-");
    private final Thread atExit = new Thread(this::remove);

    public ScratchFolder() throws IOException {
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public Path path() {
        return path;
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and does the same.
        }
    }

    private void remove() {
        List.of(requireNonNullElse(path.toFile().listFiles(), new File[0])).forEach(File::delete);
        path.toFile().delete();
    }
}
