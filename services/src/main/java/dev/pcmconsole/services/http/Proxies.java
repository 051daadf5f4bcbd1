package dev.pcmconsole.services.http;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetAddress;
import java.net.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** Chooses the proxy for a server from {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY}. It does no I/O. */
public final class Proxies {
    static final Proxies NONE = new Proxies(Map.of());

    private static final String HTTP = "HTTP_PROXY";
    private static final String HTTPS = "HTTPS_PROXY";

    private final Map<String, String> environment;
    private final NoProxyList exceptions;

    public Proxies(Map<String, String> environment) {
        this.environment = environment;
        exceptions = new NoProxyList(spelling("NO_PROXY").map(environment::get).orElse(""));
    }

    /** Sends a client's requests to that URL through its proxy, or directly. */
    public void configure(OkHttpClient.Builder client, HttpUrl url) throws SourceException {
        client.proxy(Proxy.NO_PROXY);
        forUrl(url).ifPresent(proxy -> proxy.applyTo(client));
    }

    /** The passwords in the variables. */
    public List<String> secrets() {
        List<String> secrets = new ArrayList<>();
        for (String variable :
                Stream.of(HTTP, HTTPS).flatMap(name -> spelling(name).stream()).toList()) {
            try {
                secrets.addAll(read(variable).secrets());
            } catch (SourceException unusable) {
                // The connections that need this proxy report it, and nothing is sent to it.
            }
        }
        return secrets;
    }

    Optional<ProxyServer> forUrl(HttpUrl url) throws SourceException {
        return choose(url, spelling(url.isHttps() ? HTTPS : HTTP));
    }

    /** gRPC always needs a tunnel, so its own tools take {@code HTTPS_PROXY} even without TLS. */
    Optional<ProxyServer> forConnection(Connection connection) throws SourceException {
        HttpUrl url = connection.endpoint();
        return connection.hasBareAddress() && !url.isHttps()
                ? choose(url, spelling(HTTPS).or(() -> spelling(HTTP)))
                : forUrl(url);
    }

    private Optional<ProxyServer> choose(HttpUrl url, Optional<String> variable) throws SourceException {
        if (variable.isEmpty() || isThisMachine(url.host()) || exceptions.covers(url.host(), url.port())) {
            return Optional.empty();
        }
        return Optional.of(read(variable.get()));
    }

    private ProxyServer read(String variable) throws SourceException {
        return ProxyServer.parse(environment.getOrDefault(variable, ""), variable);
    }

    /** The spelling of the variable that has a value. Upper case comes first, as in kubectl. */
    private Optional<String> spelling(String variable) {
        return Stream.of(variable, variable.toLowerCase(Locale.ROOT))
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .findFirst();
    }

    /** To a proxy, a loopback address would mean the proxy's own machine. */
    /** Such a host is never reached through a proxy. It looks up no name. */
    public static boolean isThisMachine(String host) {
        return host.matches("localhost\\.?")
                || AddressGuard.literal(host)
                        .filter(InetAddress::isLoopbackAddress)
                        .isPresent();
    }
}
