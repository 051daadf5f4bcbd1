package dev.pcmconsole.services.secret;

import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection's token. It is read when first needed, again before it expires, and again after a failure. */
public final class Credentials {
    private static final Duration RENEW_AHEAD = Duration.ofMinutes(1);

    private final @Nullable SecretRef ref;
    private final Duration timeout;
    private final SecretReader reader;
    private final Redactor redactor;
    private final Clock clock;
    private @Nullable String current;
    private boolean suspect = true;

    public Credentials(@Nullable SecretRef ref, Duration timeout, SecretReader reader, Redactor redactor, Clock clock) {
        this.ref = ref;
        this.timeout = timeout;
        this.reader = reader;
        this.redactor = redactor;
        this.clock = clock;
    }

    /** The token, or nothing for a connection that has none. */
    public synchronized Optional<String> token() throws SourceException {
        if (ref != null
                && (suspect || expiryBefore(clock.instant().plus(RENEW_AHEAD)).isPresent())) {
            current = reader.read(ref, timeout);
            redactor.remember(current);
            suspect = false;
        }
        return Optional.ofNullable(current);
    }

    /** When the token in use expired, if it has. */
    public synchronized Optional<Instant> expiredAt() {
        return expiryBefore(clock.instant());
    }

    /** Makes the next use read it again. */
    public synchronized void distrust() {
        suspect = true;
    }

    /** Reads it again, and tells whether there is now another token to try. */
    public synchronized boolean changed() {
        String before = current;
        distrust();
        try {
            return !token().equals(Optional.ofNullable(before));
        } catch (SourceException stillMissing) {
            return false;
        }
    }

    private Optional<Instant> expiryBefore(Instant deadline) {
        return Optional.ofNullable(current).flatMap(Jwt::expiry).filter(expiry -> expiry.isBefore(deadline));
    }
}
