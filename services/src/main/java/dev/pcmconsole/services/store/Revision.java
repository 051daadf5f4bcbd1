package dev.pcmconsole.services.store;

import java.sql.SQLException;

/** A count of the writes to handlings and notes, which is cheap enough for every console to ask for each second. */
public final class Revision {
    public static final String SCHEMA =
            "CREATE TABLE revision (one INTEGER PRIMARY KEY CHECK (one = 1), writes BIGINT NOT NULL)";

    private Revision() {}

    public static long read(Sql sql) throws SQLException {
        return sql.number("SELECT writes FROM revision");
    }

    /** The count is raised first: the lock on its row makes such writes take turns, so that each reads what the last wrote. */
    public static boolean write(Sql sql, Sql.Work<Boolean> work) throws SQLException {
        return sql.transaction(inside -> {
            inside.run(
                    "INSERT INTO revision (one, writes) VALUES (1, 1) ON CONFLICT (one) DO UPDATE SET writes = revision.writes + 1");
            return work.with(inside);
        });
    }
}
