package dev.pcmconsole.services.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.http.Tls;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.source.SourceException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.postgresql.Driver;

/** Opens connections to the team's server. */
final class PostgresLogin {
    private static final String CONNECT_SECONDS = "5";
    private static final long LOGIN_SECONDS = 10;
    private static final long SILENCE_SECONDS = 30;

    /**
     * The server must soon drop a console that was cut off in the middle of a transaction, or its locks would keep the next
     * one from taking the lead.
     */
    private static final String SESSION = """
            SET search_path = pcm_console; SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '25s';
            SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3; SET jit = off;
            SET plan_cache_mode = force_custom_plan""";

    private final TeamStore team;
    private final Credentials credentials;
    private final ReplyLimits limits;
    private volatile boolean hasChaCha = true;

    PostgresLogin(TeamStore team, Credentials credentials, ReplyLimits limits) {
        this.team = team;
        this.credentials = credentials;
        this.limits = limits;
    }

    TeamStore team() {
        return team;
    }

    Connection connect() throws SQLException, StoreException {
        Connection connection;
        try {
            connection = logIn(hasChaCha);
        } catch (SQLException e) {
            if (!hasChaCha || !PostgresTls.mayLackCipher(e)) {
                throw e;
            }
            connection = logIn(false);
            hasChaCha = false;
        }
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.execute(SESSION);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Connection logIn(boolean onlyChaCha) throws SQLException, StoreException {
        Properties settings = settings();
        PostgresTls.offer(onlyChaCha, settings);
        String url = "jdbc:postgresql://" + team.host() + ":" + team.port() + "/"
                + URLEncoder.encode(team.database(), UTF_8);
        return requireNonNull(new Driver().connect(url, settings));
    }

    private Properties settings() throws StoreException {
        Properties settings = new Properties();
        settings.setProperty("user", team.user());
        settings.setProperty("ApplicationName", "pcm-console");
        settings.setProperty("connectTimeout", CONNECT_SECONDS);
        settings.setProperty("loginTimeout", atMost(LOGIN_SECONDS));
        settings.setProperty("socketTimeout", atMost(SILENCE_SECONDS));
        PostgresSockets.demand(limits, settings);
        settings.setProperty("gssEncMode", "disable");
        // The server's details quote the values of a row.
        settings.setProperty("logServerErrorDetail", "false");
        try {
            if (team.password() != null) {
                settings.setProperty("password", credentials.password());
            }
            TlsFiles tls = team.tls();
            if (tls != null) {
                // The driver would hide why a file cannot be used.
                Tls.load(tls);
            }
            PostgresTls.demand(tls, settings);
        } catch (SourceException e) {
            throw new StoreException(Message.of("team.failed", team.address(), e.reason()), e);
        }
        return settings;
    }

    private String atMost(long seconds) {
        return Long.toString(Math.min(seconds, limits.time().toSeconds()));
    }
}
