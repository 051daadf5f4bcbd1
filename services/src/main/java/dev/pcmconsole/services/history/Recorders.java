package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Who has the turn to record, so that the other consoles can name it. */
public final class Recorders {
    static final String SCHEMA = """
            CREATE TABLE recorder (one INTEGER PRIMARY KEY CHECK (one = 1), headless INTEGER NOT NULL, "user" TEXT NOT NULL,
              process INTEGER NOT NULL, since INTEGER NOT NULL)""";

    private static final Duration SILENT_AFTER = Duration.ofSeconds(30);

    private Recorders() {}

    /** {@code headless} is for the command {@code record}, and not for a window or a wall. */
    public static void announce(History history, boolean headless, String user, Instant now) throws HistoryException {
        history.database.use(sql -> {
            sql.run("""
                    INSERT INTO recorder VALUES (1, ?, ?, ?, ?) ON CONFLICT (one) DO UPDATE SET headless = excluded.headless,
                    "user" = excluded."user", process = excluded.process, since = excluded.since""", headless, user, ProcessHandle.current().pid(), now);
            return true;
        });
    }

    /** Says who records, or that nobody does. */
    public static Message describe(History history, Instant now) throws HistoryException {
        return history
                .database
                .use(sql -> !sql.has("recorder")
                        ? List.<Message>of()
                        : sql.list(
                                "SELECT * FROM recorder WHERE since >= ? OR EXISTS (SELECT 1 FROM observed WHERE finish >= ?)",
                                row -> Message.of(
                                        row.flag("headless") ? "replay.byRecorder" : "replay.byWindow",
                                        row.text("user"),
                                        row.text("process"),
                                        row.time("since")),
                                now.minus(SILENT_AFTER),
                                now.minus(SILENT_AFTER)))
                .stream()
                .findFirst()
                .orElse(Message.of("replay.byNobody"));
    }
}
