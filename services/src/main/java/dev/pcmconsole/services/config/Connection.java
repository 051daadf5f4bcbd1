package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code connections}, checked.
 *
 * @param endpoint where the server is; for a {@code host:port} address the scheme tells whether to use TLS
 * @param line where it stands in its file, or 0
 * @param texts the values of the type's own text, choice and zone settings
 */
@Buildable
public record Connection(
        String name,
        SourceType type,
        HttpUrl endpoint,
        Duration refresh,
        Duration timeout,
        boolean readOnly,
        @Nullable TlsFiles tls,
        @Nullable SecretRef token,
        Map<String, String> selector,
        Map<String, String> texts,
        Map<String, Duration> durations,
        Map<String, Integer> counts,
        boolean followMetricsUrls,
        boolean followed,
        int line) {

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    /** A connection with every default. */
    public static ConnectionBuilder to(String name, SourceType type, HttpUrl endpoint) {
        return ConnectionBuilder.builder()
                .name(name)
                .type(type)
                .endpoint(endpoint)
                .refresh(type.defaultRefresh())
                .timeout(DEFAULT_TIMEOUT)
                .followMetricsUrls(true);
    }

    /** For comparing: a connection that only moved within its file is the same. */
    public Connection withoutLine() {
        return ConnectionBuilder.builder(this).line(0).build();
    }

    public Optional<String> text(Setting setting) {
        return Optional.ofNullable(texts.get(setting.key()));
    }

    public Optional<Duration> duration(Setting setting) {
        return Optional.ofNullable(durations.get(setting.key()));
    }

    public Optional<Integer> count(Setting setting) {
        return Optional.ofNullable(counts.get(setting.key()));
    }

    public String hostAndPort() {
        String host = endpoint.host();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + endpoint.port();
    }

    /** The URL or address as an operator knows it. */
    public String address() {
        boolean bare = type.settings().stream().anyMatch(setting -> setting.kind() == Setting.Kind.ADDRESS);
        return bare ? hostAndPort() : endpoint.toString().replaceFirst("/$", "");
    }
}
