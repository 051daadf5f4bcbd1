package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceException;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The cluster and the user of one context, each with the folder where its relative paths start. fabric8's own merge
 * falls back to the current context when the named one is missing, which would aim writes at another cluster.
 */
record Kubeconfig(String context, HttpUrl server, Cluster cluster, Path clusterFolder, AuthInfo user, Path userFolder) {
    private record Parsed(Path folder, Config config) {}

    private record Found<T>(Path folder, T value) {}

    /** As in kubectl, missing files are passed over, and the first file that defines a name wins. */
    static Kubeconfig load(List<Path> files, @Nullable String wanted) throws SourceException {
        List<Parsed> parsed = new ArrayList<>();
        for (Path file : files) {
            if (!Files.notExists(file)) {
                parsed.add(parse(file));
            }
        }
        if (parsed.isEmpty()) {
            throw SourceException.error(Message.of(
                    "kubernetes.noKubeconfig",
                    files.stream().map(Path::toString).collect(Collectors.joining(", "))));
        }
        String name = Optional.ofNullable(wanted)
                .or(() -> parsed.stream()
                        .map(file -> Names.blankToNull(file.config.getCurrentContext()))
                        .filter(Objects::nonNull)
                        .findFirst())
                .orElseThrow(() -> SourceException.error(Message.of("kubernetes.noContext")));
        Context context = find(
                        parsed, "context", name, Config::getContexts, NamedContext::getName, NamedContext::getContext)
                .value;
        Found<Cluster> cluster = find(
                parsed,
                "cluster",
                String.valueOf(context.getCluster()),
                Config::getClusters,
                NamedCluster::getName,
                NamedCluster::getCluster);
        Found<AuthInfo> user = Names.blankToNull(context.getUser()) == null
                ? new Found<>(cluster.folder, new AuthInfo())
                : find(
                        parsed,
                        "user",
                        context.getUser(),
                        Config::getUsers,
                        NamedAuthInfo::getName,
                        named -> requireNonNullElse(named.getUser(), new AuthInfo()));
        return new Kubeconfig(
                name, serverOf(cluster.value, name), cluster.value, cluster.folder, user.value, user.folder);
    }

    /** A kubeconfig holds secrets. */
    @Override
    public String toString() {
        return "Kubeconfig[" + context + "]";
    }

    private static HttpUrl serverOf(Cluster cluster, String context) throws SourceException {
        String text = requireNonNullElse(cluster.getServer(), "");
        HttpUrl url = HttpUrl.parse(text.contains("://") ? text : "https://" + text);
        if (url == null) {
            throw SourceException.error(Message.of("kubernetes.noServer", context));
        }
        return url;
    }

    private static Parsed parse(Path file) throws SourceException {
        String text = Pem.read(file);
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        try {
            return new Parsed(
                    folder,
                    text.isBlank() ? new Config() : requireNonNull(KubeConfigUtils.parseConfigFromString(text)));
        } catch (RuntimeException e) {
            // The parser's own words quote the file, secrets included.
            Matcher line = Pattern.compile("line:? (\\d+)").matcher(String.valueOf(e.getMessage()));
            throw SourceException.error(
                    line.find()
                            ? Message.of("kubernetes.badKubeconfigAt", file.toString(), line.group(1))
                            : Message.of("kubernetes.badKubeconfig", file.toString()));
        }
    }

    private static <N, T> Found<T> find(
            List<Parsed> files,
            String what,
            String name,
            Function<Config, @Nullable List<N>> list,
            Function<N, String> nameOf,
            Function<N, @Nullable T> valueOf)
            throws SourceException {
        List<String> known = new ArrayList<>();
        for (Parsed file : files) {
            for (N named : requireNonNullElse(list.apply(file.config), List.<N>of())) {
                T value = named == null ? null : valueOf.apply(named);
                if (value != null) {
                    if (name.equals(nameOf.apply(named))) {
                        return new Found<>(file.folder, value);
                    }
                    known.add(nameOf.apply(named));
                }
            }
        }
        throw SourceException.error(Message.of("kubernetes.notInKubeconfig", what, name, known.toString()));
    }
}
