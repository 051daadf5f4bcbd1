package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the contexts of kubeconfig files. It opens none of the files that they name, and runs no plugin. */
public final class KubeContexts {
    private static final long MOST_BYTES = 50_000_000;

    /**
     * A context that can be used.
     *
     * @param server without the credentials that its URL may hold
     * @param file the file that holds all of it, or null if it takes several of {@code KUBECONFIG}
     */
    public record Context(
            String name, String server, @Nullable Path file) {
        public boolean sameAs(Context other) {
            return name.equals(other.name) && server.equals(other.server);
        }
    }

    private final Map<Path, Optional<KubeconfigNode>> roots = new LinkedHashMap<>();
    private final List<Message> problems = new ArrayList<>();

    /** Every context of the files that kubectl would merge, and of one more file. */
    public List<Context> all(List<Path> merged, Path other) {
        List<Context> found = new ArrayList<>();
        for (Path file : Stream.concat(merged.stream(), Stream.of(other))
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .toList()) {
            for (KubeconfigNode root : read(List.of(file))) {
                root.get("contexts").items().stream()
                        .map(entry -> entry.text("name"))
                        .filter(Objects::nonNull)
                        .distinct()
                        .forEach(name -> resolve(name, file, merged).ifPresent(found::add));
            }
        }
        return found.stream().distinct().toList();
    }

    /** The context that a connection uses. With no name it is the current one. */
    public Optional<Context> inUse(List<Path> files, @Nullable String name) {
        try {
            return Optional.of(context(Kubeconfig.of(read(files), name), null));
        } catch (SourceException unusable) {
            return Optional.empty();
        }
    }

    /** What was passed over so far. */
    public List<Message> problems() {
        return List.copyOf(problems);
    }

    /** A context's own file is preferred, since a console that starts from a menu may not have the variable. */
    private Optional<Context> resolve(String name, Path file, List<Path> merged) {
        try {
            return Optional.of(context(Kubeconfig.of(read(List.of(file)), name), file));
        } catch (SourceException incomplete) {
            Optional<Context> joined = inUse(merged, name);
            if (joined.isEmpty()) {
                problems.add(Message.of("kubernetes.found.unusable", name, file.toString(), incomplete.reason()));
            }
            return joined;
        }
    }

    private static Context context(Kubeconfig config, @Nullable Path file) {
        String server = config.cluster()
                .server()
                .newBuilder()
                .username("")
                .password("")
                .query(null)
                .toString();
        return new Context(config.context(), server.replaceFirst("/$", ""), file);
    }

    private List<KubeconfigNode> read(List<Path> files) {
        return files.stream()
                .flatMap(file -> roots.computeIfAbsent(file.toAbsolutePath().normalize(), this::parse).stream())
                .toList();
    }

    private Optional<KubeconfigNode> parse(Path file) {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        // Reading a pipe could wait for ever.
        if ((Files.exists(file) && !Files.isRegularFile(file)) || file.toFile().length() > MOST_BYTES) {
            problems.add(Message.of("kubernetes.found.notAFile", file.toString()));
            return Optional.empty();
        }
        try {
            return Optional.of(KubeconfigNode.parse(Pem.read(file), file));
        } catch (SourceException broken) {
            problems.add(broken.reason());
            return Optional.empty();
        }
    }
}
