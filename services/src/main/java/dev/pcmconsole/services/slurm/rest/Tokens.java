package dev.pcmconsole.services.slurm.rest;

import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection's token: the one that it is given, or else one that the cluster issues to the account that is logged in. */
final class Tokens {
    private static final Duration RENEW_AHEAD = Duration.ofMinutes(1);

    private final SourceContext context;
    private final RestTransport.@Nullable TokenIssuer issuer;
    private volatile @Nullable String issued;

    Tokens(SourceContext context, RestTransport.@Nullable TokenIssuer issuer) {
        this.context = context;
        this.issuer = issuer;
    }

    boolean areIssued() {
        return issuer != null;
    }

    Optional<String> current() throws SourceException {
        if (issuer == null) {
            return context.credentials().token();
        }
        Instant soon = context.clock().instant().plus(RENEW_AHEAD);
        String token = issued;
        if (token == null || Jwt.expiry(token).filter(soon::isAfter).isPresent()) {
            token = issuer.issue();
            context.redactor().remember(token);
            issued = token;
        }
        return Optional.of(token);
    }

    /** After a refusal, as when the cluster's key has changed. */
    void forget() {
        issued = null;
    }
}
