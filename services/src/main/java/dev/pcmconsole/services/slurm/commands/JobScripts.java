package dev.pcmconsole.services.slurm.commands;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a job's script from the controller, or else from accounting, where the site stores scripts. */
final class JobScripts {
    private static final Pattern STORED = Pattern.compile("(?s)Batch Script for \\S+\n-+\n(#!.*)");

    private JobScripts() {}

    static Optional<String> read(SlurmCommands commands, Task job, boolean listed) throws SourceException {
        if (listed) {
            Reply reply = commands.attempt(List.of("scontrol", "write", "batch_script", job.id(), "-"));
            if (reply.output().startsWith("#!")) {
                return Optional.of(reply.output());
            }
            // It exits with 0 when it is refused too.
            if (!reply.errors().isEmpty() && !reply.errors().matches("(?s).*(Invalid job id|script not specified).*")) {
                throw SourceException.error(Message.of("slurmwrite.refused", reply.remarks()));
            }
        }
        Instant submitted = job.submitted();
        if (submitted == null) {
            return Optional.empty();
        }
        // The window keeps out a later job with the same id.
        Instant until = requireNonNullElse(job.ended(), requireNonNullElse(job.started(), submitted));
        Reply stored = commands.attempt(List.of(
                "sacct",
                "--batch-script",
                "--jobs=" + (job.arrayId() == null || JobArrays.isWaitingRow(job) ? job.id() : job.arrayId()),
                "--starttime=uts" + submitted.getEpochSecond(),
                "--endtime=uts" + (until.getEpochSecond() + 1)));
        Matcher script = STORED.matcher(stored.output());
        return script.matches() ? Optional.of(script.group(1).stripTrailing() + "\n") : Optional.empty();
    }
}
