package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.AccountingFailure.Kind;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** What sacct and sacctmgr have in common. */
final class DatabaseCommands {
    /** Commands take turns in one shell, so a database that hangs must not keep a round or a write waiting for long. */
    static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Pattern NO_ACCOUNTING =
            Pattern.compile("accounting storage is disabled|not running a supported accounting_storage");
    private static final Pattern TOO_WIDE = Pattern.compile("(?i)Too wide of a date range");
    private static final Pattern NO_DATABASE =
            Pattern.compile("Problem talking to the database|persist_conn|PersistInit");
    private static final Pattern SEES_ALL = Pattern.compile("(?m)^(root|Operator|Administrator)$");
    private static final String OWN_RIGHTS =
            "id -un && exec sacctmgr --noheader --parsable2 show user \"$(id -un)\" format=AdminLevel";

    private DatabaseCommands() {}

    /** Whether PrivateData hides nothing from the account that is logged in. */
    static boolean seesAll(SlurmCommands commands) throws SourceException {
        return SEES_ALL.matcher(checked(commands.attempt("sacctmgr", OWN_RIGHTS, List.of())))
                .find();
    }

    /** The output of a command that has succeeded. What concerns accounting alone is an {@link AccountingFailure}. */
    static String checked(Reply reply) throws SourceException {
        if (reply.succeeded()) {
            return reply.output();
        }
        String said = reply.errors() + reply.output();
        if (NO_ACCOUNTING.matcher(said).find()) {
            throw new AccountingFailure(Kind.ABSENT);
        }
        if (TOO_WIDE.matcher(said).find()) {
            throw new AccountingFailure(Kind.TOO_WIDE);
        }
        throw NO_DATABASE.matcher(said).find() ? new AccountingFailure(Kind.STOPPED) : reply.failure();
    }
}
