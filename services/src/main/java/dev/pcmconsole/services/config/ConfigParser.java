package dev.pcmconsole.services.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads {@code config.yaml}. It works on YAML's node tree, which keeps the lines that a data binder loses. */
public final class ConfigParser {
    private static final int LARGEST = 2 * 1024 * 1024;
    private static final List<String> KEYS = List.of(
            "version",
            "connections",
            "readOnly",
            ConnectionParser.FOLLOW,
            "tenantAliases",
            "idle",
            "alerts",
            "notify",
            "history",
            "wall",
            "contacts",
            "demo");

    private final List<SourceType> types;
    private final UserFolders folders;

    public ConfigParser(List<SourceType> types, UserFolders folders) {
        this.types = List.copyOf(types);
        this.folders = folders;
    }

    public Config read(Path file) throws ConfigException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST);
            if (bytes.length == LARGEST) {
                throw new ConfigException(Message.of("config.tooLarge", file.toString()));
            }
            return parse(TextFiles.decode(bytes), file);
        } catch (IOException e) {
            throw new ConfigException(TextFiles.explain(file, e));
        }
    }

    /** The file names the place in messages, and is where relative paths start. */
    public Config parse(String text, Path file) throws ConfigException {
        try {
            return parse(compose(text, file));
        } catch (ConfigException e) {
            throw Lookalikes.find(text, file).orElse(e);
        }
    }

    private Config parse(Entry root) throws ConfigException {
        Path file = root.file();
        checkVersion(root.children("connections: [...]").get("version"));
        Map<String, Entry> entries = root.children("connections: [...]", KEYS);
        Values values = new Values(folders, requireNonNull(file.toAbsolutePath().getParent()));
        ConnectionParser parser = new ConnectionParser(types, values, flag(entries, ConnectionParser.FOLLOW, true));
        Entry list = entries.get("connections");
        // A console that follows a team's recorder needs no connection of its own.
        Entry history = entries.get("history");
        boolean follows =
                history != null && !history.isEmpty() && flag(history.children("{keep: 30d}"), "follow", false);
        if (list == null && !follows) {
            throw root.mistake(Message.of("config.missingKey", "connections: [...]"));
        }
        Map<String, Connection> connections = new LinkedHashMap<>();
        for (Entry item : list == null ? List.<Entry>of() : list.items("- {name: lab, type: slurm, ...}")) {
            Connection connection = parser.parse(item);
            Connection earlier = connections.put(connection.name(), connection);
            if (earlier != null) {
                throw new Entry(file, item.line(), "name", item.node())
                        .mistake(Message.of("config.repeatedName", connection.name(), String.valueOf(earlier.line())));
            }
        }
        Config config = new Config(
                file,
                flag(entries, "demo", false),
                false,
                List.copyOf(connections.values()),
                aliases(entries.get("tenantAliases")),
                IdleParser.parse(entries.get("idle")),
                OperationsParser.parse(entries, connections, values));
        if (config.demo() && config.operations().team() != null) {
            throw requireNonNull(history).mistake(Message.of("team.config.demo"));
        }
        return flag(entries, "readOnly", false) ? config.asReadOnly() : config;
    }

    static Entry compose(String text, Path file) throws ConfigException {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(1000);
        try {
            refuseLoops(text, file, options);
            Node root = new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
                    .getSingleNode();
            if (root == null) {
                throw new ConfigException(Message.of("config.empty", file.toString()));
            }
            return new Entry(file, Entry.lineOf(root), "", root);
        } catch (MarkedYAMLException e) {
            // The library's own text quotes the line, which may hold a secret.
            Mark mark = requireNonNullElse(e.getProblemMark(), e.getContextMark());
            Message problem = String.valueOf(e.getProblem()).contains("(TAB)")
                    ? tabAt(mark, text)
                    : Message.of(
                            "config.syntax",
                            String.valueOf(e.getProblem()).replaceFirst("(?<=undefined alias) .*", ""));
            throw ConfigException.atLine(file, mark.getLine() + 1L, problem);
        } catch (ReaderException e) {
            String character = Character.toString(e.getCodePoint());
            long line = text.substring(0, text.indexOf(character) + 1).lines().count();
            Message problem = Message.of("config.controlCharacter", String.format("U+%04X", e.getCodePoint()));
            throw ConfigException.atLine(file, line, problem);
        } catch (YAMLException | ClassCastException | IllegalArgumentException e) {
            throw new ConfigException(Message.of(
                    "source.file.failed",
                    file.toString(),
                    Message.of("config.syntax", String.valueOf(e.getMessage()))));
        }
    }

    private static Message tabAt(Mark mark, String text) {
        int at = text.offsetByCodePoints(0, mark.getIndex());
        boolean indents = text.substring(text.lastIndexOf('\n', at) + 1, at).isBlank();
        return indents ? Message.of("config.tab") : Message.of("config.tabInLine");
    }

    /** The library would never finish merging a mapping into itself. */
    private static void refuseLoops(String text, Path file, LoaderOptions options) throws ConfigException {
        Deque<String> open = new ArrayDeque<>();
        ParserImpl events = new ParserImpl(new StreamReader(text), options);
        // What nests deeper is refused by the library, and is slow to scan.
        while (open.size() <= options.getNestingDepthLimit() + 1 && events.peekEvent() != null) {
            Event event = events.getEvent();
            if (event instanceof CollectionStartEvent start) {
                open.push(requireNonNullElse(start.getAnchor(), ""));
            } else if (event instanceof CollectionEndEvent) {
                open.pop();
            } else if (event instanceof AliasEvent alias && open.contains(alias.getAnchor())) {
                throw ConfigException.atLine(file, alias.getStartMark().getLine() + 1L, Message.of("config.aliasLoop"));
            }
        }
    }

    private static void checkVersion(@Nullable Entry version) throws ConfigException {
        if (version != null && !version.text("1").matches(Config.VERSION + "(\\.0+)?")) {
            throw version.mistake(Message.of("config.version", version.text("1"), Config.VERSION));
        }
    }

    private static boolean flag(Map<String, Entry> entries, String key, boolean otherwise) throws ConfigException {
        Entry entry = entries.get(key);
        return entry == null ? otherwise : entry.flag();
    }

    private static TenantAliases aliases(@Nullable Entry entry) throws ConfigException {
        if (entry == null || entry.isEmpty()) {
            return TenantAliases.NONE;
        }
        Map<String, String> targets = new HashMap<>();
        for (Entry alias : entry.children("{reported-name: tenant}").values()) {
            targets.put(alias.key(), alias.text("tenant"));
        }
        return new TenantAliases(Map.copyOf(targets));
    }
}
