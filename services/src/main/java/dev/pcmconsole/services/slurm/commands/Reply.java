package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import java.util.regex.Pattern;

/** How one of Slurm's commands ended. */
public record Reply(String program, String host, int status, String output, String errors) {
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;
    /** From here on, a shell's status is 128 and a signal. scancel has statuses of its own above them. */
    private static final int FIRST_SIGNAL = 129;

    private static final int LAST_SIGNAL = 159;

    private static final Pattern NO_CONTROLLER = Pattern.compile("Unable to contact slurm controller");
    private static final Pattern LOST_ANSWER = Pattern.compile(
            "Socket timed out|Zero Bytes were transmitted|\\((send|receive|shutdown) failure\\)|Connection reset"
                    + "|Connection timed out|Broken pipe|Communication (receive|send|shutdown) failure"
                    + "|Message (receive|send) failure|Unexpected missing socket error");

    public boolean succeeded() {
        return status == 0;
    }

    /** What it said on standard error, on one line and masked. */
    public String remarks() {
        return Masking.excerpt(errors);
    }

    /** Why a command that reads has failed. */
    public SourceException failure() {
        if (NO_CONTROLLER.matcher(errors).find() || LOST_ANSWER.matcher(errors).find()) {
            return SourceException.unreachable(Message.of("slurmcommand.controllerSilent", host, words()));
        }
        return SourceException.error(
                missing()
                        ? Message.of("slurmcommand.missing", program, host)
                        : Message.of("slurmcommand.failed", program, host, status, words()));
    }

    /** Why a command that changes something has changed nothing. */
    public SourceException refusal() {
        return missing() || NO_CONTROLLER.matcher(errors).find()
                ? failure()
                : SourceException.error(Message.of("slurmwrite.refused", words()));
    }

    public Transport.Receipt receipt() {
        return new Transport.Receipt(remarks(), succeeded() ? null : refusal());
    }

    /** Whether it was killed or lost the controller in mid-call, so that a write may yet take effect. */
    boolean leavesOutcomeOpen() {
        return (status >= FIRST_SIGNAL && status <= LAST_SIGNAL)
                || LOST_ANSWER.matcher(errors).find();
    }

    /** scontrol prints some of its errors on standard output. */
    String words() {
        String words = errors.isBlank() ? Masking.excerpt(output) : remarks();
        return words.isEmpty() ? program + ": " + status : words;
    }

    boolean missing() {
        return status == NOT_FOUND || status == NOT_EXECUTABLE;
    }
}
