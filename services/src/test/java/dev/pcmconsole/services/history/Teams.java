package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.SecretReader;
import dev.pcmconsole.services.store.PostgresStore;
import dev.pcmconsole.services.testing.RealPostgres;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;

/** Opens histories on the tests' PostgreSQL server. */
public final class Teams {
    private Teams() {}

    static History as(String role, Clock clock) {
        return on(RealPostgres.shared().store(role), clock);
    }

    public static History on(TeamStore team, Clock clock) {
        return on(team, PostgresStore.LIMITS, clock);
    }

    public static History on(TeamStore team, ReplyLimits limits, Clock clock) {
        return History.ofTeam(team, credentialsOf(team, clock), limits, false, clock, Message::key);
    }

    static Credentials credentialsOf(TeamStore team, Clock clock) {
        return new Credentials(
                null,
                team.password(),
                Map.of(),
                Duration.ofSeconds(5),
                new SecretReader(Map.of()),
                new Redactor(),
                clock);
    }
}
