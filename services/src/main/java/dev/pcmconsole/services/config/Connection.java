package dev.pcmconsole.services.config;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.SshTarget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code connections}, checked.
 *
 * @param url where the server is, if the type names one; for a {@code host:port} address the scheme tells whether to
 *     use TLS
 * @param line where it stands in its file, or 0
 * @param texts the values of the type's own text, choice, zone and path settings
 * @param headers the {@code headers} whose values stand in the file
 * @param secretHeaders the {@code headers} whose values are kept elsewhere
 * @param ssh the host that runs the commands of the connection, or carries its tunnel
 * @param routes the path that the server has, by the usual path that it replaces
 */
@Buildable
public record Connection(
        String name,
        SourceType type,
        @Nullable HttpUrl url,
        Duration refresh,
        Duration timeout,
        boolean readOnly,
        @Nullable TlsFiles tls,
        @Nullable SecretRef token,
        @Nullable LogAccess logs,
        Map<String, String> selector,
        Map<String, String> texts,
        Map<String, Duration> durations,
        Map<String, Integer> counts,
        Map<String, List<String>> lists,
        boolean followMetricsUrls,
        boolean followed,
        int line,
        Map<String, String> headers,
        Map<String, SecretRef> secretHeaders,
        @Nullable SshTarget ssh,
        @Nullable SecretRef password,
        Map<String, String> routes) {

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    /** A connection without {@code headers}, {@code ssh}, {@code password} and {@code routes}. */
    public Connection(
            String name,
            SourceType type,
            @Nullable HttpUrl url,
            Duration refresh,
            Duration timeout,
            boolean readOnly,
            @Nullable TlsFiles tls,
            @Nullable SecretRef token,
            @Nullable LogAccess logs,
            Map<String, String> selector,
            Map<String, String> texts,
            Map<String, Duration> durations,
            Map<String, Integer> counts,
            Map<String, List<String>> lists,
            boolean followMetricsUrls,
            boolean followed,
            int line) {
        this(
                name,
                type,
                url,
                refresh,
                timeout,
                readOnly,
                tls,
                token,
                logs,
                selector,
                texts,
                durations,
                counts,
                lists,
                followMetricsUrls,
                followed,
                line,
                Map.of(),
                Map.of(),
                null,
                null,
                Map.of());
    }

    /** A connection with every default. */
    public static ConnectionBuilder to(String name, SourceType type, @Nullable HttpUrl url) {
        return ConnectionBuilder.builder()
                .name(name)
                .type(type)
                .url(url)
                .refresh(type.defaultRefresh())
                .timeout(DEFAULT_TIMEOUT)
                .followMetricsUrls(true);
    }

    public String typeName() {
        return type.name();
    }

    /** Its password or its token. No connection has both. */
    public @Nullable SecretRef secret() {
        return password == null ? token : password;
    }

    /** For comparing: a connection that only moved within its file is the same. */
    public Connection withoutLine() {
        return ConnectionBuilder.builder(this).line(0).build();
    }

    public Optional<String> text(Setting setting) {
        return Optional.ofNullable(texts.get(setting.key()));
    }

    public Optional<Path> path(Setting setting) {
        return text(setting).map(Path::of);
    }

    /** Empty where the setting is left out. */
    public List<String> list(Setting setting) {
        return lists.getOrDefault(setting.key(), List.of());
    }

    /** The URL, for a type that requires one. */
    public HttpUrl endpoint() {
        return requireNonNull(url, name);
    }

    public Optional<Duration> duration(Setting setting) {
        return Optional.ofNullable(durations.get(setting.key()));
    }

    public Optional<Integer> count(Setting setting) {
        return Optional.ofNullable(counts.get(setting.key()));
    }

    public String hostAndPort() {
        String host = endpoint().host();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + endpoint().port();
    }

    /** The URL or address as an operator knows it. */
    public String address() {
        if (url == null) {
            return type.place(this);
        }
        return hasBareAddress() ? hostAndPort() : url.toString().replaceFirst("/$", "");
    }

    /** Whether its network traffic goes through {@code ssh}. A type that lists that key itself, given no URL, only runs commands. */
    public boolean tunnelled() {
        return ssh != null && (url != null || !type.settings().contains(Setting.SSH));
    }

    public boolean flag(Setting setting) {
        return text(setting).filter("true"::equals).isPresent();
    }

    /** Whether the server is named by {@code host:port} and not by a URL, as a gRPC server is. */
    public boolean hasBareAddress() {
        return type.settings().stream().anyMatch(setting -> setting.kind() == Setting.Kind.ADDRESS);
    }
}
