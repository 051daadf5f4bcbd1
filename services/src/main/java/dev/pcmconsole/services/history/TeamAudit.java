package dev.pcmconsole.services.history;

import dev.pcmconsole.services.store.Sql;
import java.util.Collection;
import java.util.List;
import okio.ByteString;

/** The lines of every console's audit log, in a team's store. They are only ever added. Every call does I/O. */
public final class TeamAudit {
    private final Database database;

    /** {@code addedBy} is the database's own word for who sent it. */
    public record Line(String json, String addedBy) {}

    public TeamAudit(History history) {
        database = history.database;
    }

    /** A line that is there already is passed over. */
    public void add(Collection<String> lines) throws HistoryException {
        database.use(sql -> sql.transaction(inside -> {
            inside.runEach(
                    "INSERT INTO audit (hash, line) VALUES (?, ?) ON CONFLICT DO NOTHING",
                    lines,
                    line -> Sql.values(ByteString.encodeUtf8(line).sha256().hex(), line));
            return true;
        }));
    }

    /** A number that changes when a line is added. Lines may be committed out of their order, so the newest are counted too. */
    public long revision() throws HistoryException {
        return database.use(sql -> sql.number(
                "SELECT sum(number) FROM (SELECT number FROM audit ORDER BY number DESC LIMIT 100) AS newest"));
    }

    /** The last to be added comes first. */
    public List<Line> newest(int most) throws HistoryException {
        return database.use(sql -> sql.list(
                "SELECT line, added_by FROM audit ORDER BY number DESC LIMIT " + most,
                row -> new Line(row.text("line"), row.text("added_by"))));
    }
}
