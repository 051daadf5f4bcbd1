package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Who has the turn to record, so that the other consoles can name it. */
public final class Recorders {
    static final String SCHEMA = """
            CREATE TABLE recorder (one INTEGER PRIMARY KEY CHECK (one = 1), headless INTEGER NOT NULL, user TEXT NOT NULL,
              process INTEGER NOT NULL, since INTEGER NOT NULL)""";

    private static final Duration SILENT_AFTER = Duration.ofSeconds(30);

    private Recorders() {}

    /** {@code headless} is for the command {@code record}, and not for a window or a wall. */
    public static void announce(History history, boolean headless, String user, Instant now) throws HistoryException {
        history.database.use(sql -> {
            sql.run(
                    "INSERT OR REPLACE INTO recorder VALUES (1, ?, ?, ?, ?)",
                    headless,
                    user,
                    ProcessHandle.current().pid(),
                    now);
            return true;
        });
    }

    /** Says who records, or that nobody does. */
    public static Message describe(History history, Instant now) throws HistoryException {
        return history
                .database
                .use(sql -> !Tables.has(sql, "recorder")
                        ? List.<Message>of()
                        : sql.list(
                                "SELECT * FROM recorder WHERE since >= ?1 OR EXISTS (SELECT 1 FROM observed WHERE finish >= ?1)",
                                row -> Message.of(
                                        row.getBoolean("headless") ? "replay.byRecorder" : "replay.byWindow",
                                        row.getString("user"),
                                        row.getString("process"),
                                        Sql.time(row, "since")),
                                now.minus(SILENT_AFTER)))
                .stream()
                .findFirst()
                .orElse(Message.of("replay.byNobody"));
    }
}
