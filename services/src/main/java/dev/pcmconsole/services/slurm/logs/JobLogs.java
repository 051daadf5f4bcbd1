package dev.pcmconsole.services.slurm.logs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Shell;
import java.io.IOException;
import java.io.Writer;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's output files, reached as the connection's {@code logs} says, or else in its shell. A choice's id is the file's path. */
public record JobLogs(
        Connection connection,
        Transport transport,
        @Nullable Shell shell,
        Clock clock) implements Logs {
    @Override
    public boolean hasLogs(Row row, Origin origin) {
        return row instanceof Task;
    }

    @Override
    public List<Choice> logChoices(Row row, Origin origin) throws SourceException {
        Task job = latest((Task) row, origin);
        String stdout = job.spec().stdout();
        String stderr = job.spec().stderr();
        if (stdout == null && job.archived() && job.spec().workDir() != null) {
            return List.of(usualFile(job));
        }
        if (stdout == null) {
            throw SourceException.error(Message.of("slurmlog.interactive"));
        }
        if (job.state() == TaskState.PENDING) {
            throw SourceException.error(Message.of("slurmlog.notStarted", stdout));
        }
        boolean oneFile = stderr == null || stderr.equals(stdout);
        if (connection.logs() == null && shell == null) {
            throw noAccess(oneFile ? stdout : stdout + ", " + stderr);
        }
        Choice output = new Choice(stdout, Message.of("slurmlog.stdout"));
        return oneFile
                ? List.of(output)
                : List.of(output, new Choice(requireNonNull(stderr), Message.of("slurmlog.stderr")));
    }

    @Override
    public Feed openLog(Row row, Origin origin, Choice choice) throws SourceException {
        return new OutputFeed(file(choice));
    }

    @Override
    public void copyLog(Row row, Origin origin, Choice choice, Writer out) throws SourceException, IOException {
        file(choice).copyTo(out);
    }

    /** Before 24.05, accounting does not say where a job wrote. */
    private Choice usualFile(Task job) throws SourceException {
        String path = job.spec().workDir() + "/slurm-" + requireNonNullElse(job.arrayId(), job.id()) + ".out";
        if (connection.logs() == null && shell == null) {
            throw noAccess(path);
        }
        return new Choice(path, Message.of("slurmlog.usualFile"));
    }

    private OutputFile file(Choice choice) throws SourceException {
        if (connection.logs() instanceof LogAccess.Mount mount) {
            return new MountedFile(mount, choice.id());
        }
        if (connection.logs() instanceof LogAccess.Command command) {
            return new PrintedFile(command, choice.id(), connection.timeout());
        }
        if (shell == null) {
            throw noAccess(choice.id());
        }
        return new ShellFile(shell, choice.id(), connection.timeout());
    }

    /** The job may have started since the row was read. If Slurm has forgotten it or is down, the row's paths still serve. */
    private Task latest(Task row, Origin origin) {
        try {
            return requireNonNullElse(
                    CurrentJob.read(transport, clock, row, origin).task(), row);
        } catch (SourceException unreadable) {
            return row;
        }
    }

    private SourceException noAccess(String paths) {
        return SourceException.error(Message.of("slurmlog.noAccess", paths, connection.name()));
    }
}
