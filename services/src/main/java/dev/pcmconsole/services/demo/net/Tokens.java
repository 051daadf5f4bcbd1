package dev.pcmconsole.services.demo.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the demo's credentials. They are new at each start, so that one never outlives its server. */
public final class Tokens {
    private static final Duration LIFE = Duration.ofDays(3650);
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    /** A token in the shape of a JWT, whose expiry a client can read. */
    public static String jwt(String user, Instant now) {
        return jwt(user, now, LIFE);
    }

    public static String jwt(String user, Instant now, Duration life) {
        byte[] signature = new byte[32];
        RANDOM.nextBytes(signature);
        String claims = "{\"exp\":%s,\"iat\":%s,\"sun\":\"%s\"}"
                .formatted(now.plus(life).getEpochSecond(), now.getEpochSecond(), user);
        return Stream.of("{\"alg\":\"HS256\",\"typ\":\"JWT\"}".getBytes(UTF_8), claims.getBytes(UTF_8), signature)
                .map(Base64.getUrlEncoder().withoutPadding()::encodeToString)
                .collect(Collectors.joining("."));
    }
}
