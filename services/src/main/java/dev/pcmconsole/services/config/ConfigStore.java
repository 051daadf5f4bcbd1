package dev.pcmconsole.services.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;

/** Edits the connections of a configuration file. It never overwrites what it could not parse, or has not seen. */
public final class ConfigStore {
    private static final String NEW_FILE = "version: " + Config.VERSION + "\nconnections:\n";

    /**
     * The file as it was read.
     *
     * @param text null if there is no file yet
     */
    public record Loaded(@Nullable String text, Config config, Map<String, Draft> drafts) {}

    /** A checked change that is not written yet. */
    public record Change(Loaded before, String text, Config config) {}

    private final Path file;
    private final ConfigParser parser;

    public ConfigStore(Path file, ConfigParser parser) {
        this.file = file;
        this.parser = parser;
    }

    public Path file() {
        return file;
    }

    public Loaded load() throws ConfigException {
        String text = onDisk();
        Config config = parser.parse(requireNonNullElse(text, NEW_FILE), file);
        String content = new ConfigText(requireNonNullElse(text, NEW_FILE)).withList();
        List<Entry> items = requireNonNull(
                        ConfigParser.compose(content, file).children("").get("connections"))
                .items("");
        Map<String, Draft> drafts = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            drafts.put(config.connections().get(i).name(), Draft.of(items.get(i).node()));
        }
        return new Loaded(text, config, drafts);
    }

    /** Checks one connection by itself. */
    public Connection parse(Draft draft) throws ConfigException {
        List<Connection> parsed =
                parser.parse(NEW_FILE + "  - " + draft.line(), file).connections();
        return parsed.get(0);
    }

    /** Puts a draft in the place of the named connection. With no name it adds, and with no draft it removes. */
    public Change plan(Loaded loaded, @Nullable String name, @Nullable Draft draft) throws ConfigException {
        ConfigText text = new ConfigText(new ConfigText(requireNonNullElse(loaded.text(), NEW_FILE)).withList());
        int index = new ArrayList<>(loaded.drafts().keySet()).indexOf(name);
        if (name != null && index < 0) {
            throw new ConfigException(Message.of("connections.gone", name, file.toString()));
        }
        if (draft == null || index < 0) {
            return checked(loaded, name, draft, draft == null ? text.remove(index) : text.add(draft.line()));
        }
        try {
            Change inPlace = checked(
                    loaded,
                    name,
                    draft,
                    text.edit(index, requireNonNull(loaded.drafts().get(name)), draft));
            if (inPlace.config()
                    .connections()
                    .get(index)
                    .withoutLine()
                    .equals(parse(draft).withoutLine())) {
                return inPlace;
            }
        } catch (ConfigException | YAMLException e) {
            // Writing the whole entry anew either works, or fails with the cause.
        }
        return checked(loaded, name, draft, text.replace(index, draft.line()));
    }

    /** Fails if the changed text is wrong, or alters any other connection. */
    private Change checked(Loaded loaded, @Nullable String name, @Nullable Draft draft, String changed)
            throws ConfigException {
        List<Connection> expected = new ArrayList<>(loaded.config().connections());
        Config config = parser.parse(changed, file);
        List<Connection> others = new ArrayList<>(config.connections());
        if (draft != null) {
            others.removeIf(connection -> connection.name().equals(draft.text("name")));
        }
        expected.removeIf(connection -> connection.name().equals(name));
        if (!plain(others).equals(plain(expected))) {
            throw new ConfigException(Message.of("connections.entangled", file.toString()));
        }
        return new Change(loaded, changed, config);
    }

    public void checkUnchanged(Loaded loaded) throws ConfigException {
        if (!Objects.equals(onDisk(), loaded.text())) {
            throw new ConfigException(Message.of("connections.changedOnDisk", file.toString()));
        }
    }

    /** The file that it replaces is kept beside it, with {@code .bak} added. A link stays a link. */
    public synchronized void write(Change change) throws ConfigException {
        checkUnchanged(change.before());
        try {
            if (change.before().text() == null) {
                AtomicFiles.write(file, out -> out.write(change.text()));
                return;
            }
            Path real = file.toRealPath();
            Path backup = real.resolveSibling(real.getFileName() + ".bak");
            Files.copy(real, backup, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            AtomicFiles.write(real, out -> out.write(change.text()));
            if (Files.getFileStore(real).supportsFileAttributeView(PosixFileAttributeView.class)) {
                Files.setPosixFilePermissions(real, Files.getPosixFilePermissions(backup));
            }
        } catch (IOException e) {
            throw new ConfigException(TextFiles.explain(file, e));
        }
    }

    private @Nullable String onDisk() throws ConfigException {
        try {
            return Files.notExists(file, LinkOption.NOFOLLOW_LINKS) ? null : TextFiles.decode(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new ConfigException(TextFiles.explain(file, e));
        }
    }

    private static List<Connection> plain(List<Connection> connections) {
        return connections.stream().map(Connection::withoutLine).toList();
    }
}
