package dev.pcmconsole.services.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a token's own claims, such as the expiry that tells an expired token from an outage. It verifies nothing. */
public final class Jwt {
    private static final Pattern EXPIRY = Pattern.compile("\"exp\"\\s*:\\s*(\\d{1,12})\\b");
    private static final Pattern USER = Pattern.compile("\"(?:sun|username)\"\\s*:\\s*\"([^\"]+)\"");

    private Jwt() {}

    public static Optional<Instant> expiry(String token) {
        return claim(token, EXPIRY).map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)));
    }

    /** The account that it was issued for, under either of the names that Slurm reads. */
    public static Optional<String> user(String token) {
        return claim(token, USER);
    }

    private static Optional<String> claim(String token, Pattern form) {
        String[] parts = token.split("\\.", -1);
        if (parts.length != 3) {
            return Optional.empty();
        }
        try {
            Matcher claim = form.matcher(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8));
            return claim.find() ? Optional.of(claim.group(1)) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
