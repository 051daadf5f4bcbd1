package dev.pcmconsole.services.demo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Writes a console configuration that connects to the demo's servers. */
final class ConfigFile {
    /**
     * One connection. {@code settings} are lines of YAML. {@code secret} is its token, its password or its whole
     * kubeconfig, as {@code secretKey} says, and is empty if it needs none.
     */
    record Entry(String name, String type, List<String> settings, String secretKey, String secret) {}

    private ConfigFile() {}

    static String setting(String key, String value) {
        return key + ": " + quote(value);
    }

    static String quote(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    static void write(Path file, List<Entry> entries) throws IOException {
        Path target = file.toAbsolutePath();
        Files.createDirectories(requireNonNull(target.getParent()));
        List<String> lines = new ArrayList<>(List.of(
                "# A simulated federation. These addresses answer only while the demo that wrote this file runs.",
                "version: 1",
                "demo: true",
                "connections:"));
        for (Entry entry : entries) {
            lines.add("  - name: " + entry.name());
            lines.add("    type: " + entry.type());
            entry.settings().forEach(setting -> lines.add("    " + setting));
            if (!entry.secret().isEmpty()) {
                // Named after the configuration, so that several in one folder keep their own tokens.
                String key = entry.secretKey();
                String name = target.getFileName() + "." + entry.name() + "." + key;
                writeSecret(target.resolveSibling(name), entry.secret());
                lines.add("    "
                        + (key.equals("kubeconfig") ? setting(key, name) : key + ": {file: " + quote(name) + "}"));
            }
        }
        Files.write(target, lines);
    }

    private static void writeSecret(Path file, String secret) throws IOException {
        Files.deleteIfExists(file);
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        Files.writeString(file, secret + "\n");
    }
}
