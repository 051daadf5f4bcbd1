package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.util.List;

/** A job's output files, reached as the connection's {@code logs} says. A choice's id is the file's path. */
record JobLogs(Connection connection, SlurmApi api, Clock clock) {
    List<Logs.Choice> choices(Task row, Origin origin) throws SourceException {
        Task job = latest(row, origin);
        String stdout = job.spec().stdout();
        String stderr = job.spec().stderr();
        if (stdout == null) {
            throw SourceException.error(Message.of("slurmlog.interactive"));
        }
        if (job.state() == TaskState.PENDING) {
            throw SourceException.error(Message.of("slurmlog.notStarted", stdout));
        }
        boolean oneFile = stderr == null || stderr.equals(stdout);
        if (connection.logs() == null) {
            throw noAccess(oneFile ? stdout : stdout + ", " + stderr);
        }
        Logs.Choice output = new Logs.Choice(stdout, Message.of("slurmlog.stdout"));
        return oneFile
                ? List.of(output)
                : List.of(output, new Logs.Choice(requireNonNull(stderr), Message.of("slurmlog.stderr")));
    }

    OutputFile file(Logs.Choice choice) throws SourceException {
        if (connection.logs() instanceof LogAccess.Mount mount) {
            return new MountedFile(mount, choice.id());
        }
        if (connection.logs() instanceof LogAccess.Command command) {
            return new PrintedFile(command, choice.id(), connection.timeout());
        }
        throw noAccess(choice.id());
    }

    /** The job may have started since the row was read. Its files outlast Slurm's memory of it, and an outage. */
    private Task latest(Task row, Origin origin) {
        try {
            return requireNonNullElse(JobNow.read(api, clock, row, origin).task(), row);
        } catch (SourceException unreadable) {
            return row;
        }
    }

    private SourceException noAccess(String paths) {
        return SourceException.error(Message.of("slurmlog.noAccess", paths, connection.name()));
    }
}
