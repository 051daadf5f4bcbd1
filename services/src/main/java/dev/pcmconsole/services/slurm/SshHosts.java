package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hosts that a user's SSH configuration names. It runs no {@code ssh -G}, since a {@code Match exec} runs programs. */
final class SshHosts {
    private static final int MOST_HOSTS = 500;
    private static final int MOST_FILES = 100;
    private static final int MOST_BYTES = 1 << 20;
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)[\\s=]+(.*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(#.*)|(\\S+)");
    /** No pattern, and nothing that ssh would take for an option. */
    private static final Pattern ALIAS = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.:+-]*");

    /** As far as the host's own block tells. */
    record Host(
            String alias,
            @Nullable String hostName,
            @Nullable String user) {
        String destination() {
            return (user == null ? "" : user + "@") + (hostName == null ? alias : hostName.replace("%h", alias));
        }
    }

    private final Path home;
    private final Set<Path> visited = new HashSet<>();
    private final Map<String, Host> hosts = new LinkedHashMap<>();
    private final List<Message> problems = new ArrayList<>();
    private List<String> block = List.of();

    SshHosts(Path home) {
        this.home = home;
        read(home.resolve(".ssh").resolve("config"));
    }

    List<Host> hosts() {
        return List.copyOf(hosts.values());
    }

    List<Message> problems() {
        return problems;
    }

    private void read(Path file) {
        if (!Files.isRegularFile(file) || visited.size() == MOST_FILES || !visited.add(file.normalize())) {
            return;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            if (Files.size(file) > MOST_BYTES) {
                problems.add(Message.of("slurmcommand.found.tooLarge", file.toString()));
            } else {
                TextFiles.decode(bytes.readNBytes(MOST_BYTES)).lines().forEach(this::take);
            }
        } catch (IOException unreadable) {
            problems.add(TextFiles.explain(file, unreadable));
        }
    }

    private void take(String text) {
        Matcher line = LINE.matcher(text);
        List<String> words = line.matches() ? words(line.group(2)) : List.of();
        if (words.isEmpty()) {
            return;
        }
        String value = words.get(0);
        switch (line.group(1).toLowerCase(Locale.ROOT)) {
            case "host" -> {
                block = words.stream().filter(ALIAS.asMatchPredicate()).toList();
                block.stream()
                        .takeWhile(alias -> hosts.size() < MOST_HOSTS)
                        .forEach(alias -> hosts.putIfAbsent(alias, new Host(alias, null, null)));
            }
            case "match" -> block = List.of();
            case "hostname" ->
                block.forEach(alias -> hosts.computeIfPresent(
                        alias, (same, host) -> host.hostName == null ? new Host(alias, value, host.user) : host));
            case "user" ->
                block.forEach(alias -> hosts.computeIfPresent(
                        alias, (same, host) -> host.user == null ? new Host(alias, host.hostName, value) : host));
            case "include" -> {
                List<String> outer = block;
                words.forEach(this::include);
                block = outer;
            }
            default -> {}
        }
    }

    /** Wildcards count in the file's name, and not in its folders. */
    private void include(String pattern) {
        int name = pattern.lastIndexOf('/') + 1;
        String folder = pattern.substring(0, name);
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                folder.startsWith("~/")
                        ? home.resolve(folder.substring(2))
                        : home.resolve(".ssh").resolve(folder),
                pattern.substring(name))) {
            found.forEach(files::add);
        } catch (IOException | IllegalArgumentException matchesNothing) {
            // ssh passes over such a line too.
        }
        files.stream().sorted().forEach(this::read);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .filter(word -> word.group(3) == null)
                .map(word -> word.group(1) != null ? word.group(1) : word.group(word.group(2) != null ? 2 : 4))
                .toList();
    }
}
