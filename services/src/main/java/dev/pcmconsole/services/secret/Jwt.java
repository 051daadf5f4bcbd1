package dev.pcmconsole.services.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a token's own expiry, which tells an expired token from an outage. It verifies nothing. */
public final class Jwt {
    private static final Pattern EXPIRY = Pattern.compile("\"exp\"\\s*:\\s*(\\d{1,12})\\b");

    private Jwt() {}

    public static Optional<Instant> expiry(String token) {
        String[] parts = token.split("\\.", -1);
        if (parts.length != 3) {
            return Optional.empty();
        }
        try {
            Matcher claim = EXPIRY.matcher(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8));
            return claim.find() ? Optional.of(Instant.ofEpochSecond(Long.parseLong(claim.group(1)))) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
