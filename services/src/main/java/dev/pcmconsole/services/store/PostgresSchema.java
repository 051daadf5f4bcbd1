package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Makes and migrates the team's schema, and gives the roles their rights on it. */
final class PostgresSchema {
    static final String NAME = "pcm_console";

    private static final int OLDEST_SERVER = 13;
    private static final Duration LONGEST_STEP = Duration.ofHours(2);

    /** The key of the advisory lock under which the schema is changed. */
    private static final long LOCK = 0x70636d5f636f6eL;

    /** The tables that only a team has. */
    private static final String FIRST = """
            CREATE SCHEMA IF NOT EXISTS pcm_console;
            CREATE TABLE format (version INTEGER NOT NULL);
            INSERT INTO format VALUES (0);
            CREATE TABLE audit (number BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, hash TEXT NOT NULL UNIQUE,
              line TEXT NOT NULL, added_by TEXT NOT NULL DEFAULT session_user, added TIMESTAMPTZ NOT NULL DEFAULT now());
            REVOKE UPDATE, DELETE, TRUNCATE ON audit FROM CURRENT_USER;
            """ + Lease.SCHEMA;

    private static final String VIEWER = """
            GRANT USAGE ON SCHEMA pcm_console TO %1$s;
            GRANT SELECT ON ALL TABLES IN SCHEMA pcm_console TO %1$s""";

    /** An operator's window may have to record. The server itself fills in who added a line of the audit log, and when. */
    private static final String OPERATOR = VIEWER + """
            ;
            GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA pcm_console TO %1$s;
            REVOKE INSERT, UPDATE, DELETE ON audit, format FROM %1$s;
            GRANT INSERT (hash, line) ON audit TO %1$s""";

    private PostgresSchema() {}

    /** Only the owner changes anything, and only with {@code mayChange}. The failure says why the schema cannot be used. */
    static void prepare(Sql sql, List<String> steps, boolean mayChange) throws SQLException, StoreException {
        long server = sql.number("SHOW server_version_num") / 10_000;
        if (server < OLDEST_SERVER) {
            throw new StoreException(Message.of("team.oldServer", server, OLDEST_SERVER), null);
        }
        if (sql.number("SELECT count(*) WHERE current_setting('server_encoding') = 'UTF8'") == 0) {
            throw new StoreException(Message.of("team.notUtf8"), null);
        }
        if (mayChange && owns(sql)) {
            sql.transaction(inside -> migrate(inside, steps));
        }
        long version = version(sql);
        if (version != steps.size()) {
            throw new StoreException(mismatch(version, steps.size()), null);
        }
    }

    static Message mismatch(long stored, int own) {
        if (stored == 0) {
            return Message.of("team.noSchema");
        }
        return stored > own ? Message.of("team.newer", stored, own) : Message.of("team.older", stored, own);
    }

    /** Before there is a schema, whoever may make one counts as its owner. */
    private static boolean owns(Sql sql) throws SQLException {
        return sql.number("""
                        SELECT coalesce((SELECT pg_has_role(nspowner, 'USAGE') FROM pg_namespace WHERE nspname = ?),
                          has_database_privilege(current_database(), 'CREATE'))::int""", NAME) > 0;
    }

    private static long version(Sql sql) throws SQLException {
        return sql.number("SELECT count(*) FROM pg_tables WHERE schemaname = ? AND tablename = 'format'", NAME) == 0
                ? 0
                : sql.number("SELECT version FROM " + NAME + ".format");
    }

    private static boolean migrate(Sql sql, List<String> steps) throws SQLException {
        sql.run("SELECT pg_advisory_xact_lock(?)", LOCK);
        int version = (int) version(sql);
        if (version > steps.size()) {
            return false;
        }
        if (version == 0) {
            sql.run(FIRST);
        }
        for (String step : steps.subList(version, steps.size())) {
            runUnhurried(sql, translated(step));
            sql.run("UPDATE format SET version = version + 1");
        }
        // Granted at each start, since a role may be made later than the schema.
        grant(sql, "pcm_viewer", VIEWER);
        grant(sql, "pcm_operator", OPERATOR);
        return true;
    }

    /** A new index on a large table takes minutes. */
    private static void runUnhurried(Sql sql, String statements) throws SQLException {
        int usual = sql.connection.getNetworkTimeout();
        sql.run("SET LOCAL statement_timeout = " + LONGEST_STEP.toMillis());
        sql.connection.setNetworkTimeout(Runnable::run, (int) LONGEST_STEP.toMillis());
        sql.run(statements);
        sql.connection.setNetworkTimeout(Runnable::run, usual);
    }

    private static void grant(Sql sql, String role, String statements) throws SQLException {
        if (sql.number("SELECT count(*) FROM pg_roles WHERE rolname = ?", role) > 0) {
            sql.run(statements.formatted(role));
        }
    }

    /** The steps are written for SQLite, which numbers an INTEGER key by itself and compares texts by their bytes. */
    private static String translated(String step) {
        return step.replace("id INTEGER PRIMARY KEY", "id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY")
                .replace(" WITHOUT ROWID", "")
                .replaceAll("\\bINTEGER\\b", "BIGINT")
                .replaceAll("\\bREAL\\b", "DOUBLE PRECISION")
                .replaceAll("\\bBLOB\\b", "BYTEA")
                .replaceAll("\\bTEXT\\b", "TEXT COLLATE \"C\"");
    }
}
