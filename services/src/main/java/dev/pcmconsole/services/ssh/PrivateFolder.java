package dev.pcmconsole.services.ssh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The place of one short-lived file, in a new folder that only this user can enter. */
record PrivateFolder(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger(PrivateFolder.class);

    static PrivateFolder holding(String name, Map<String, String> environment) throws IOException {
        Path parent = Path.of(environment.getOrDefault("XDG_RUNTIME_DIR", ""));
        return new PrivateFolder((parent.isAbsolute() && Files.isWritable(parent)
                        ? Files.createTempDirectory(parent, "pcm")
                        : Files.createTempDirectory("pcm"))
                .resolve(name));
    }

    void delete() {
        try {
            Files.deleteIfExists(file);
            Files.deleteIfExists(file.getParent());
        } catch (IOException e) {
            LOG.debug("A temporary folder is left behind", e);
        }
    }
}
