package dev.pcmconsole.services.slurm.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.ssh.Command;
import dev.pcmconsole.services.ssh.Result;
import dev.pcmconsole.services.ssh.Running;
import dev.pcmconsole.services.ssh.Shell;
import dev.pcmconsole.services.ssh.ShellException;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;

/** Runs Slurm's programs in a shell. Each word reaches the program as it is. All methods block. */
public final class SlurmCommands {
    /**
     * A profile's variables, such as SQUEUE_USERS, would silently filter a list or redirect a cancel. Times become Unix
     * seconds, and lists of array tasks are not cut.
     */
    private static final String PLAIN_ENVIRONMENT = """
            unset "${!SQUEUE_@}" "${!SINFO_@}" "${!SACCT_@}" "${!SACCTMGR_@}" "${!SPRIO_@}" "${!SSHARE_@}" \
            "${!SCANCEL_@}" "${!SCONTROL_@}"
            export SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0 SLURM_JSON=compact TZ=UTC LC_ALL=C
            """;

    /** Well within the five minutes for which Slurm remembers a job, so that a lost submit can still be looked for. */
    static final Duration WRITE_LIMIT = Duration.ofMinutes(1);

    static final String RUN_WORDS = "exec \"$@\"";

    private static final Pattern TOKEN = Pattern.compile("(?m)^SLURM_JWT=([\\w.=-]+)$");

    private final Shell shell;
    private final Duration limit;
    private final ReplyLimits sizes;
    private final Trace trace;

    /** Takes a command's output while it arrives. */
    interface OutputReader {
        void read(BufferedReader output) throws IOException, SourceException;
    }

    /** {@code limit} is how long a command that reads may take. */
    public SlurmCommands(Shell shell, Duration limit) {
        this(shell, limit, ReplyLimits.STANDARD, Trace.OFF);
    }

    public SlurmCommands(Shell shell, Duration limit, ReplyLimits sizes, Trace trace) {
        this.sizes = sizes;
        this.trace = trace;
        this.shell = shell;
        this.limit = limit;
    }

    /** The same, with no command that reads taking longer than this. */
    SlurmCommands within(Duration shorter) {
        return shorter.compareTo(limit) < 0 ? new SlurmCommands(shell, shorter, sizes, trace) : this;
    }

    /** For the reader of a {@link #stream}. */
    RecordCount count(String program) {
        return sizes.count(program);
    }

    public String host() {
        return shell.host();
    }

    /** The output of a command that changes nothing and must succeed. At most 16 MiB. */
    public String read(List<String> words) throws SourceException {
        Reply reply = attempt(words);
        if (!reply.succeeded()) {
            throw reply.failure();
        }
        return reply.output();
    }

    /** A token for slurmrestd, for the account that is logged in. */
    public String token() throws SourceException {
        Reply reply = attempt(List.of("scontrol", "token"));
        Matcher token = TOKEN.matcher(reply.output());
        if (!token.find()) {
            throw SourceException.error(
                    Message.of("slurmcommand.noToken", reply.failure().reason()));
        }
        return token.group(1);
    }

    /** The same, for a caller who judges the status. */
    public Reply attempt(List<String> words) throws SourceException {
        return attempt(words.get(0), RUN_WORDS, words);
    }

    /**
     * Streams the rows of a command that ends every field with the delimiter that it is given. The first column must be
     * one that holds no line break. If it throws, drop the rows.
     */
    public void table(Function<String, List<String>> words, int columns, Consumer<List<String>> rows)
            throws SourceException {
        String delimiter = newDelimiter();
        List<String> line = words.apply(delimiter);
        Consumer<List<String>> counted = count(line.get(0)).before(rows);
        Reply reply = stream(
                line.get(0), RUN_WORDS, line, output -> DelimitedRows.split(output, delimiter, columns, counted));
        if (!reply.succeeded()) {
            throw reply.failure();
        }
    }

    /** Runs a command that changes something, once. It throws {@link UnknownOutcome} unless its end is clear. */
    public Reply change(List<String> words) throws SourceException {
        return write(plain(words.get(0), RUN_WORDS, words));
    }

    /** The same for a constant script with input, in the user's own environment, since sbatch passes that on to the job. */
    Reply change(String program, String script, List<String> values, String input) throws SourceException {
        return write(Command.script(program, script, values).withInput(ByteString.encodeUtf8(input)));
    }

    /** Runs a constant script, which finds the values in {@code "$@"}. */
    Reply attempt(String program, String script, List<String> values) throws SourceException {
        try (TracedCommand traced = new TracedCommand(trace, program, values, Expected.ANYTHING)) {
            return reply(program, traced.ended(shell.run(plain(program, script, values))));
        } catch (ShellException e) {
            throw SourceException.of(e);
        }
    }

    /** The same for a long output. What the reader finds wrong counts only if the script has succeeded. */
    Reply stream(String program, String script, List<String> values, OutputReader reader) throws SourceException {
        return stream(program, script, values, Expected.ANYTHING, reader);
    }

    /** The same, with the keys that the reader looks for. */
    Reply stream(String program, String script, List<String> values, Expected keys, OutputReader reader)
            throws SourceException {
        try (TracedCommand traced = new TracedCommand(trace, program, values, keys);
                Running running = shell.start(plain(program, script, values))) {
            try {
                reader.read(new BufferedReader(new InputStreamReader(traced.copying(running.output()), UTF_8)));
            } catch (SourceException malformed) {
                if (running.finish().exitCode() == 0) {
                    traced.ended(running.finish());
                    throw malformed;
                }
            }
            return reply(program, traced.ended(running.finish()));
        } catch (ShellException e) {
            throw SourceException.of(e);
        } catch (RecordCount.Exceeded e) {
            throw e.refusal();
        } catch (IOException e) {
            throw SourceException.error(Message.of("slurmcommand.otherFormat", Masking.excerpt(e.toString())));
        }
    }

    /** No user can know it beforehand. It starts with no digit, which squeue would read as a width. */
    static String newDelimiter() {
        return "<" + UUID.randomUUID().toString().substring(0, 8) + ">";
    }

    private Reply write(Command command) throws SourceException {
        Reply reply;
        try {
            reply = reply(command.name(), shell.write(command.withTimeout(WRITE_LIMIT)));
        } catch (ShellException e) {
            throw UnknownOutcome.ifSent(e);
        }
        if (!reply.succeeded() && reply.leavesOutcomeOpen()) {
            throw new UnknownOutcome(Message.of("action.noAnswer", reply.words()));
        }
        return reply;
    }

    private Command plain(String program, String script, List<String> values) {
        return Command.script(program, PLAIN_ENVIRONMENT + script, values).withTimeout(limit);
    }

    private Reply reply(String program, Result result) {
        return new Reply(
                program, shell.host(), result.exitCode(), result.output().string(UTF_8), result.errors());
    }
}
