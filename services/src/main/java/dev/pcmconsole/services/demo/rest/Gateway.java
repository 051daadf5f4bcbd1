package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonIn;
import dev.pcmconsole.services.demo.net.Tokens;
import dev.pcmconsole.services.demo.world.World;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The gateway before the coordinator. It checks tokens, and gives one for the operator's password. */
final class Gateway {
    static final String SIGN_IN = "/jcc-admin/admin/login";
    private static final Duration LIFE = Duration.ofHours(2);

    private final Clock clock;
    private final boolean signsIn;
    private final String secret;
    private final Map<String, Instant> ends = new ConcurrentHashMap<>();

    /** {@code secret} is the password if it signs users in, and otherwise the one token. */
    Gateway(Clock clock, boolean signsIn, String secret) {
        this.clock = clock;
        this.signsIn = signsIn;
        this.secret = secret;
    }

    /** False if it has answered the request itself. */
    boolean passes(Exchange exchange) throws IOException {
        String header = exchange.header("Authorization");
        if (signsIn && exchange.path().equals(SIGN_IN) && exchange.method().equals("POST")) {
            signIn(exchange);
        } else if (signsIn
                ? clock.instant().isBefore(ends.getOrDefault(header, Instant.MIN))
                : header.equals("Bearer " + secret)) {
            return true;
        } else if (signsIn) {
            exchange.json(200, json -> json.put("code", 401).put("message", "登录已失效"));
        } else {
            exchange.empty(401);
        }
        return false;
    }

    private void signIn(Exchange exchange) throws IOException {
        boolean right = JsonIn.object(exchange.body())
                .filter(body -> body.path("username").asText().equals(World.OPERATOR))
                .filter(body -> body.path("password").asText().equals(secret))
                .isPresent();
        if (!right) {
            exchange.json(200, json -> json.put("code", 500).put("message", "账号或密码有误"));
            return;
        }
        Instant now = clock.instant();
        String token = Tokens.jwt(World.OPERATOR, now, LIFE);
        ends.values().removeIf(now::isAfter);
        ends.put("Bearer " + token, now.plus(LIFE));
        exchange.json(
                200,
                json -> json.put("code", 200)
                        .put("message", "OK")
                        .object("data", () -> json.put("token", token).put("tokenHead", "Bearer ")));
    }
}
