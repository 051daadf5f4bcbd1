package dev.pcmconsole.services.kubernetes.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.ExecConfig;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a kubeconfig's user into credentials. A plugin's answer is kept until it expires or is refused. */
final class Identities {
    private static final Duration TOKEN_FILE_LIFE = Duration.ofMinutes(1);

    private final SourceContext context;
    private final ExecPlugin plugin;
    private @Nullable ExecConfig askedWith;
    private Identity answer = Identity.ANONYMOUS;

    Identities(SourceContext context, Duration timeout) {
        this.context = context;
        plugin = new ExecPlugin(context, timeout);
    }

    Identity of(Kubeconfig config) throws SourceException {
        // kubectl sends no credentials in the clear. Nothing overhears loopback.
        if (!config.server().isHttps() && !Transports.isLoopback(config.server())) {
            return Identity.ANONYMOUS;
        }
        AuthInfo user = config.user();
        PemText cert = PemText.of(
                "client-certificate",
                user.getClientCertificateData(),
                user.getClientCertificate(),
                config.userFolder());
        PemText key = PemText.of("client-key", user.getClientKeyData(), user.getClientKey(), config.userFolder());
        Optional<Path> tokenFile = tokenFile(config);
        if (tokenFile.isPresent()) {
            return new Identity(
                    bearer(context, Pem.read(tokenFile.get())),
                    cert,
                    key,
                    context.clock().instant().plus(TOKEN_FILE_LIFE));
        }
        String authorization = fixed(user);
        if (authorization != null || cert != null || user.getExec() == null) {
            return new Identity(authorization, cert, key, Instant.MAX);
        }
        if (!user.getExec().equals(askedWith) || !context.clock().instant().isBefore(answer.expires())) {
            answer = plugin.run(config);
            askedWith = user.getExec();
        }
        return answer;
    }

    void forget() {
        askedWith = null;
    }

    static Optional<Path> tokenFile(Kubeconfig config) {
        return Optional.ofNullable(Names.blankToNull(config.user().getTokenFile()))
                .map(config.userFolder()::resolve);
    }

    static String bearer(SourceContext context, String text) throws SourceException {
        String token = text.strip();
        context.redactor().remember(token);
        if (!token.matches("[!-~]+")) {
            throw SourceException.unauthorized(Message.of("kubernetes.badToken"));
        }
        return "Bearer " + token;
    }

    private @Nullable String fixed(AuthInfo user) throws SourceException {
        String token = Names.blankToNull(user.getToken());
        if (token == null
                && user.getAuthProvider() != null
                && user.getAuthProvider().getConfig() != null) {
            token = user.getAuthProvider().getConfig().get("id-token");
        }
        if (token != null) {
            return bearer(context, token);
        }
        if (user.getUsername() == null || user.getPassword() == null) {
            return null;
        }
        context.redactor().remember(user.getPassword());
        return okhttp3.Credentials.basic(user.getUsername(), user.getPassword(), StandardCharsets.UTF_8);
    }
}
