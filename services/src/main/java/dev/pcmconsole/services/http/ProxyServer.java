package dev.pcmconsole.services.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.List;
import java.util.Locale;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/**
 * An HTTP or SOCKS 5 proxy.
 *
 * @param user empty if the proxy asks for no credentials
 * @param setting where the operator named it, such as {@code HTTPS_PROXY}
 */
public record ProxyServer(Proxy.Type type, String host, int port, String user, String password, String setting) {
    private static final String AUTHORIZATION = "Proxy-Authorization";
    private static final int SOCKS_PORT = 1080;

    /** Reads {@code [scheme://][user:password@]host[:port]}. A failure never quotes the text, which may be secret. */
    public static ProxyServer parse(String text, String setting) throws SourceException {
        String[] parts = text.strip().split("://", 2);
        String scheme = parts.length == 2 ? parts[0].toLowerCase(Locale.ROOT) : "http";
        String rest = parts[parts.length - 1];
        HttpUrl url = HttpUrl.parse("http://" + rest);
        // An unescaped “/” or “#” in a password ends the host early, and part of the password would pass for the port.
        if (url == null || rest.matches(".*[/?#\\\\].*@.*")) {
            throw SourceException.error(Message.of("source.proxy.malformed", setting));
        }
        if (scheme.equals("http")) {
            return new ProxyServer(Proxy.Type.HTTP, url.host(), url.port(), url.username(), url.password(), setting);
        }
        if (!scheme.matches("socks5h?") || rest.contains("@")) {
            throw SourceException.error(Message.of("source.proxy.unsupported", setting));
        }
        int port = rest.matches(".*:\\d+/?") ? url.port() : SOCKS_PORT;
        return new ProxyServer(Proxy.Type.SOCKS, url.host(), port, "", "", setting);
    }

    /** The address and the setting that named it, for messages. */
    public Message describe() {
        return Message.of("source.proxy.named", this.toString(), setting);
    }

    /** The texts that must be masked wherever they appear. */
    public List<String> secrets() {
        if (user.isEmpty()) {
            return List.of();
        }
        // Some proxies take a token as the user name, with no password.
        return List.of(password.isEmpty() ? user : password, authorization().substring("Basic ".length()));
    }

    /** As the JDK names a proxy. Its name is left to be looked up for each connection, since clients are kept for long. */
    public Proxy toProxy() {
        return new Proxy(type, InetSocketAddress.createUnresolved(host, port));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    void applyTo(OkHttpClient.Builder client) {
        client.proxy(toProxy());
        if (type == Proxy.Type.SOCKS) {
            return;
        }
        client.addInterceptor(
                chain -> chain.proceed(chain.request().isHttps() ? chain.request() : forwarded(chain.request())));
        if (user.isEmpty()) {
            return;
        }
        // Inside TLS the credentials would reach the server, so there they go with CONNECT alone.
        client.proxyAuthenticator(
                (route, challenge) -> challenge.request().method().equals("CONNECT")
                                && challenge.request().header(AUTHORIZATION) == null
                        ? signed(challenge.request())
                        : null);
    }

    /**
     * A request that the proxy itself reads. It carries the credentials from the start, so that no write is repeated
     * after a 407. Its connection is not used again: asked by a proxy, slurmrestd 22.05 sends stray text after its
     * reply, which would pass for the start of the next.
     */
    private Request forwarded(Request request) {
        return (user.isEmpty() ? request : signed(request))
                .newBuilder()
                .header("Connection", "close")
                .build();
    }

    private Request signed(Request request) {
        return request.newBuilder().header(AUTHORIZATION, authorization()).build();
    }

    private String authorization() {
        return Credentials.basic(user, password, UTF_8);
    }
}
