package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Lookalikes;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What one context of a kubeconfig says. A context that is missing is an error: falling back to the current one would
 * aim writes at another cluster.
 */
record Kubeconfig(String context, Cluster cluster, User user) {
    /**
     * Where a cluster is, and how to tell that it is the right one.
     *
     * @param address the server as it is written, which a plugin may compare
     * @param serverName takes the place of the URL's host in the TLS handshake
     */
    record Cluster(
            String address,
            HttpUrl server,
            PemSource authority,
            @Nullable String serverName,
            boolean insecure,
            @Nullable String proxyUrl) {}

    record User(
            PemSource certificate,
            PemSource key,
            @Nullable String token,
            @Nullable Path tokenFile,
            @Nullable String name,
            @Nullable String password,
            @Nullable Exec exec,
            Headers impersonation) {}

    /** A credential plugin. A relative path in {@code command} starts at {@code folder}. */
    record Exec(
            String command,
            Path folder,
            List<String> arguments,
            Map<String, String> environment,
            @Nullable String apiVersion,
            boolean wantsCluster,
            String installHint) {}

    /** A certificate or a key, given as base64 under {@code <key>-data}, as a path under {@code <key>}, or not at all. */
    record PemSource(
            String key, @Nullable String data, @Nullable Path file) {
        @Nullable
        PemText read() throws SourceException {
            if (data != null) {
                String place = key + "-data";
                try {
                    return new PemText(Pem.text(Base64.getDecoder().decode(data.replaceAll("\\s", "")), place), place);
                } catch (IllegalArgumentException | IOException e) {
                    throw SourceException.error(Message.of("kubernetes.notBase64", place));
                }
            }
            return file == null ? null : PemText.of(file);
        }
    }

    /** As in kubectl, missing files are passed over, and the first file that defines a name wins. */
    static Kubeconfig load(List<Path> files, @Nullable String wanted) throws SourceException {
        Map<Path, String> texts = new LinkedHashMap<>();
        for (Path file : files) {
            if (!Files.notExists(file)) {
                texts.put(file, Pem.read(file));
            }
        }
        if (texts.isEmpty()) {
            throw SourceException.error(Message.of(
                    "kubernetes.noKubeconfig",
                    files.stream().map(Path::toString).collect(Collectors.joining(", "))));
        }
        try {
            List<KubeconfigNode> roots = new ArrayList<>();
            for (Map.Entry<Path, String> file : texts.entrySet()) {
                roots.add(KubeconfigNode.parse(file.getValue(), file.getKey()));
            }
            return of(roots, wanted);
        } catch (SourceException e) {
            throw texts.entrySet().stream()
                    .flatMap(file -> Lookalikes.find(file.getValue(), file.getKey()).stream())
                    .map(mistake -> SourceException.error(mistake.reason()))
                    .findFirst()
                    .orElse(e);
        }
    }

    static Kubeconfig of(List<KubeconfigNode> roots, @Nullable String wanted) throws SourceException {
        String name = Optional.ofNullable(wanted)
                .or(() -> roots.stream()
                        .map(root -> root.text("current-context"))
                        .filter(Objects::nonNull)
                        .findFirst())
                .orElseThrow(() -> SourceException.error(Message.of("kubernetes.noContext")));
        KubeconfigNode context = find(roots, "context", name);
        KubeconfigNode cluster = find(roots, "cluster", context.get("cluster").value());
        String user = context.text("user");
        return new Kubeconfig(
                name, cluster(cluster, name), user(user == null ? context.get("user") : find(roots, "user", user)));
    }

    /** The other files that it names, any of which may be renewed. */
    List<Path> files() {
        return Stream.of(cluster.authority.file, user.certificate.file, user.key.file, user.tokenFile)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A kubeconfig holds secrets. */
    @Override
    public String toString() {
        return "Kubeconfig[" + context + "]";
    }

    private static KubeconfigNode find(List<KubeconfigNode> roots, String what, String name) throws SourceException {
        List<String> known = new ArrayList<>();
        for (KubeconfigNode root : roots) {
            for (KubeconfigNode entry : root.get(what + "s").items()) {
                if (entry.get("name").value().equals(name)) {
                    return entry.get(what);
                }
                known.add(entry.get("name").value());
            }
        }
        throw SourceException.error(Message.of("kubernetes.notInKubeconfig", what, name, known.toString()));
    }

    private static Cluster cluster(KubeconfigNode cluster, String context) throws SourceException {
        String server = cluster.get("server").value();
        HttpUrl url = HttpUrl.parse(server.contains("://") ? server : "https://" + server);
        if (url == null) {
            throw SourceException.error(Message.of("kubernetes.noServer", context));
        }
        return new Cluster(
                server,
                url,
                pem(cluster, "certificate-authority"),
                cluster.text("tls-server-name"),
                cluster.flag("insecure-skip-tls-verify"),
                cluster.text("proxy-url"));
    }

    private static User user(KubeconfigNode user) throws SourceException {
        String token = user.text("token");
        return new User(
                pem(user, "client-certificate"),
                pem(user, "client-key"),
                token == null ? user.get("auth-provider").get("config").text("id-token") : token,
                path(user, "tokenFile"),
                user.text("username"),
                user.text("password") == null ? null : user.get("password").value(),
                user.get("exec").fields().isEmpty() ? null : exec(user.get("exec")),
                impersonation(user));
    }

    private static Exec exec(KubeconfigNode exec) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (KubeconfigNode variable : exec.get("env").items()) {
            environment.put(variable.get("name").value(), variable.get("value").value());
        }
        return new Exec(
                exec.get("command").value(),
                exec.folder(),
                exec.get("args").values(),
                environment,
                exec.text("apiVersion"),
                exec.flag("provideClusterInfo"),
                requireNonNullElse(exec.text("installHint"), "").strip());
    }

    private static Headers impersonation(KubeconfigNode user) throws SourceException {
        Headers.Builder headers = new Headers.Builder();
        impersonate(headers, "User", List.of(user.get("as").value()));
        impersonate(headers, "Uid", List.of(user.get("as-uid").value()));
        impersonate(headers, "Group", user.get("as-groups").values());
        for (Map.Entry<String, KubeconfigNode> extra :
                user.get("as-user-extra").fields().entrySet()) {
            // The server undoes this escaping, which lets a key such as example.org/team be part of a header's name.
            String key =
                    URLEncoder.encode(extra.getKey(), StandardCharsets.UTF_8).replace("+", "%20");
            impersonate(headers, "Extra-" + key, extra.getValue().values());
        }
        return headers.build();
    }

    private static void impersonate(Headers.Builder headers, String what, List<String> values) throws SourceException {
        for (String value : values) {
            if (value.chars().anyMatch(Character::isISOControl)) {
                throw SourceException.error(Message.of("kubernetes.controlCharacter", "Impersonate-" + what));
            }
            if (!value.isBlank()) {
                headers.addUnsafeNonAscii("Impersonate-" + what, value);
            }
        }
    }

    private static PemSource pem(KubeconfigNode owner, String key) throws SourceException {
        return new PemSource(key, owner.text(key + "-data"), path(owner, key));
    }

    private static @Nullable Path path(KubeconfigNode owner, String key) throws SourceException {
        String path = owner.text(key);
        try {
            return path == null ? null : owner.folder().resolve(path);
        } catch (InvalidPathException e) {
            throw SourceException.error(Message.of("kubernetes.badPath", key));
        }
    }
}
