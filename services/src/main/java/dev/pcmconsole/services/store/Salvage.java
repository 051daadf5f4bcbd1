package dev.pcmconsole.services.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies what can still be read from a damaged file into a new one, so that one broken page does not cost it all. */
final class Salvage {
    private static final Logger LOG = LoggerFactory.getLogger(Salvage.class);

    /** The summaries of events are made anew, since the events that they count may be lost. */
    private static final String TABLES =
            "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT IN ('summaries', 'tallies', 'mentions')";

    private Salvage() {}

    /** Each table is saved or lost whole, but for the journal, which is most of a file and is saved by the segment. */
    static void copy(Path damaged, Sql into) {
        attempt(into, sql -> {
            sql.run("ATTACH ? AS damaged", damaged.toUri() + "?mode=ro");
            try {
                for (String table : sql.list(TABLES, row -> row.text("name"))) {
                    attempt(sql, inside -> copyTable(inside, table));
                }
            } finally {
                sql.run("DETACH damaged");
            }
            return true;
        });
    }

    private static boolean copyTable(Sql sql, String table) throws SQLException {
        String all = "INSERT OR IGNORE INTO main." + table + " SELECT * FROM damaged." + table;
        if (!table.equals("journal")) {
            sql.run(all);
            return true;
        }
        List<Long> segments = sql.list("SELECT DISTINCT segment FROM damaged.journal", row -> row.whole("segment"));
        for (long segment : segments) {
            attempt(sql, inside -> {
                inside.run(all + " WHERE segment = ?", segment);
                return true;
            });
        }
        return true;
    }

    private static void attempt(Sql sql, Sql.Work<Boolean> work) {
        try {
            work.with(sql);
        } catch (SQLException e) {
            LOG.warn("A part of the damaged history is lost: {}", e.getMessage());
        }
    }
}
