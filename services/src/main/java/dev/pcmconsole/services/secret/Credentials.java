package dev.pcmconsole.services.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One connection's token or password, and its secret headers. Each is read when first needed, again before it expires, and again after
 * a failure.
 */
public final class Credentials {
    private static final Duration RENEW_AHEAD = Duration.ofMinutes(1);

    private final @Nullable SecretRef token;
    private final @Nullable SecretRef password;
    private final Map<String, SecretRef> headers;
    private final Duration timeout;
    private final SecretReader reader;
    private final Redactor redactor;
    private final Clock clock;
    private final Map<SecretRef, String> lastRead = new HashMap<>();
    private final Set<SecretRef> trusted = new HashSet<>();
    private volatile @Nullable Refusal refusal;

    private record Refusal(String password, SourceException failure, Instant at, Duration pause) {}

    public Credentials(
            @Nullable SecretRef token, Duration timeout, SecretReader reader, Redactor redactor, Clock clock) {
        this(token, null, Map.of(), timeout, reader, redactor, clock);
    }

    public Credentials(
            @Nullable SecretRef token,
            @Nullable SecretRef password,
            Map<String, SecretRef> headers,
            Duration timeout,
            SecretReader reader,
            Redactor redactor,
            Clock clock) {
        this.token = token;
        this.password = password;
        this.headers = headers;
        this.timeout = timeout;
        this.reader = reader;
        this.redactor = redactor;
        this.clock = clock;
    }

    /** The token, or nothing for a connection that has none. */
    public synchronized Optional<String> token() throws SourceException {
        return token == null ? Optional.empty() : Optional.of(current(token));
    }

    /** The header {@code Authorization}: the token as a bearer's, or with a user as that user's password. */
    public Optional<String> authorization(Optional<String> user) throws SourceException {
        Optional<String> secret = token();
        return user.map(name -> okhttp3.Credentials.basic(name, secret.orElse(""), UTF_8))
                .or(() -> secret.map(bearer -> "Bearer " + bearer));
    }

    /** The password, read afresh. It fails for one that the server has refused, since more tries could lock the account. */
    public synchronized String password() throws SourceException {
        trusted.remove(password);
        String secret = current(requireNonNull(password, "The connection has no password"));
        Refusal last = refusal;
        if (last != null
                && last.password().equals(secret)
                && Duration.between(last.at(), clock.instant()).abs().compareTo(last.pause()) < 0) {
            throw last.failure();
        }
        return secret;
    }

    public void refused(String secret, Message reason) {
        failed(secret, SourceException.unauthorized(reason), ChronoUnit.FOREVER.getDuration());
    }

    /** Until the pause is over, {@link #password} fails in the same way for this password. */
    public void failed(String secret, SourceException failure, Duration pause) {
        refusal = new Refusal(secret, failure, clock.instant(), pause);
    }

    /** The user has asked for another try with a password that was refused. It takes no lock. */
    public void forgetRefusal() {
        refusal = null;
    }

    /** The value of each secret header, by its name. */
    public synchronized Map<String, String> headers() throws SourceException {
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, SecretRef> header : headers.entrySet()) {
            try {
                values.put(header.getKey(), current(header.getValue()));
            } catch (SourceException e) {
                // An error, since signing in with a new token would not mend it.
                throw SourceException.error(Message.of("secret.header", header.getKey(), e.reason()));
            }
        }
        return values;
    }

    /** When the token in use expired, if it has. */
    public synchronized Optional<Instant> expiredAt() {
        return expiryBefore(token, clock.instant());
    }

    /** Makes the next use read them again. */
    public synchronized void distrust() {
        trusted.clear();
    }

    /** Reads them again, and tells whether there is now another secret to try. */
    public synchronized boolean changed() {
        Map<SecretRef, String> before = Map.copyOf(lastRead);
        distrust();
        try {
            token();
            if (password != null) {
                current(password);
            }
            headers();
            return !lastRead.equals(before);
        } catch (SourceException stillMissing) {
            return false;
        }
    }

    private String current(SecretRef ref) throws SourceException {
        String secret = lastRead.get(ref);
        if (secret == null
                || !trusted.contains(ref)
                || expiryBefore(ref, clock.instant().plus(RENEW_AHEAD)).isPresent()) {
            secret = ref.equals(password) ? reader.readPassword(ref, timeout) : reader.read(ref, timeout);
            redactor.remember(secret);
            // A server may quote the credentials without their scheme.
            redactor.remember(secret.replaceFirst("(?i)^(bearer|basic|token|apikey) +", ""));
            lastRead.put(ref, secret);
            trusted.add(ref);
        }
        return secret;
    }

    private Optional<Instant> expiryBefore(@Nullable SecretRef ref, Instant deadline) {
        return Optional.ofNullable(ref)
                .map(lastRead::get)
                .flatMap(Jwt::expiry)
                .filter(expiry -> expiry.isBefore(deadline));
    }
}
