package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryCopy;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorders;
import dev.pcmconsole.services.history.TeamAudit;
import dev.pcmconsole.services.secret.Credentials;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.SecretReader;
import dev.pcmconsole.services.store.PostgresStore;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Opens a team's history, checks it, and fills it from a file. */
final class TeamHistory {
    private TeamHistory() {}

    static History open(
            TeamStore team, Map<String, String> environment, Redactor redactor, boolean readOnly, Clock clock) {
        Credentials credentials = new Credentials(
                null,
                team.password(),
                Map.of(),
                Connection.DEFAULT_TIMEOUT,
                new SecretReader(environment),
                redactor,
                clock);
        return History.ofTeam(
                team, credentials, PostgresStore.LIMITS, readOnly, clock, new Texts(Locale.ENGLISH, clock)::get);
    }

    /** Blocks. */
    static Checkup check(TeamStore team, History history, Clock clock) {
        List<Checkup.Step> steps = new ArrayList<>();
        Message title = Message.of("team.check.logIn");
        try {
            Message recorder = Recorders.describe(history, clock.instant());
            steps.add(new Checkup.Step(title, Message.of("team.check.loggedIn", team.user()), null));
            boolean stranded = team.follow() && recorder.equals(Message.of("replay.byNobody"));
            steps.add(new Checkup.Step(
                    Message.of("team.check.recorder"),
                    recorder,
                    stranded ? Message.of("team.check.startRecorder") : null));
        } catch (HistoryException e) {
            steps.add(new Checkup.Step(title, e.reason(), Message.of("team.check.advice")));
        }
        return new Checkup("history", "postgresql", team.address(), steps);
    }

    /** Blocks. It also sends what this machine's audit log has about the configuration's connections. */
    static HistoryCopy.Result copyIn(Path file, Config config, TeamStore team, LiveBackend.Surroundings around)
            throws HistoryException {
        Clock clock = around.clock();
        Redactor redactor = new Redactor();
        try (History from = new History(file, around.libraryFolder(), true, clock, Message::key);
                History into = open(team, around.environment(), redactor, false, clock)) {
            HistoryCopy.Result result = HistoryCopy.copy(from, into);
            AuditLog log = new AuditLog(around.auditFile(), team.user(), clock, redactor, Message::key);
            new SharedAudit(log, new TeamAudit(into), () -> config).deliver();
            return result;
        }
    }
}
