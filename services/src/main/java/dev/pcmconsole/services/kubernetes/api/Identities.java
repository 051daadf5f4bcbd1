package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/** Turns a kubeconfig's user into credentials. A plugin's answer is kept until it expires or is refused. */
final class Identities {
    private static final Duration TOKEN_FILE_LIFE = Duration.ofMinutes(1);

    private final SourceContext context;
    private final ExecPlugin plugin;
    private final TlsFiles tls;
    private Kubeconfig.@Nullable Exec askedWith;
    private Identity answer = Identity.ANONYMOUS;

    /** A client certificate in {@code tls} takes the place of the kubeconfig's. */
    Identities(SourceContext context, Duration timeout, TlsFiles tls) {
        this.tls = tls;
        this.context = context;
        plugin = new ExecPlugin(context, timeout);
    }

    Identity of(Kubeconfig config) throws SourceException {
        if (!maySignIn(config)) {
            return Identity.ANONYMOUS;
        }
        Identity identity = ofUser(config);
        return tls.cert() == null || tls.key() == null
                ? identity
                : new Identity(
                        identity.authorization(), PemText.of(tls.cert()), PemText.of(tls.key()), identity.expires());
    }

    /** kubectl sends no credentials in the clear. Nothing overhears loopback, unless a proxy is in between. */
    static boolean maySignIn(Kubeconfig config) {
        Kubeconfig.Cluster cluster = config.cluster();
        return cluster.server().isHttps()
                || (cluster.proxyUrl() == null && cluster.server().host().matches("localhost|::1|127(\\.\\d+){3}"));
    }

    private Identity ofUser(Kubeconfig config) throws SourceException {
        Kubeconfig.User user = config.user();
        PemText cert = user.certificate().read();
        PemText key = user.key().read();
        if (user.tokenFile() != null) {
            return new Identity(
                    bearer(context, Pem.read(user.tokenFile())),
                    cert,
                    key,
                    context.clock().instant().plus(TOKEN_FILE_LIFE));
        }
        String authorization = fixed(user);
        Kubeconfig.Exec exec = user.exec();
        if (authorization != null || cert != null || exec == null) {
            return new Identity(authorization, cert, key, Instant.MAX);
        }
        if (!exec.equals(askedWith) || !context.clock().instant().isBefore(answer.expires())) {
            answer = plugin.run(exec, config.cluster());
            askedWith = exec;
        }
        return answer;
    }

    void forget() {
        askedWith = null;
    }

    static String bearer(SourceContext context, String text) throws SourceException {
        String token = text.strip();
        context.redactor().remember(token);
        if (!token.matches("[!-~]+")) {
            throw SourceException.unauthorized(Message.of("kubernetes.badToken"));
        }
        return "Bearer " + token;
    }

    private @Nullable String fixed(Kubeconfig.User user) throws SourceException {
        if (user.token() != null) {
            return bearer(context, user.token());
        }
        if (user.name() == null || user.password() == null) {
            return null;
        }
        context.redactor().remember(user.password());
        return Credentials.basic(user.name(), user.password(), StandardCharsets.UTF_8);
    }
}
