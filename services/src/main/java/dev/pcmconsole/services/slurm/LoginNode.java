package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands that open the user's terminal on a cluster's login node. */
final class LoginNode {
    /** A job's owner chose the folder, and the user's shell may be csh or fish. No shell reads these characters specially. */
    private static final Pattern PLAIN_FOLDER = Pattern.compile("/[\\p{L}\\p{N}_./+,=@:-]*");

    private LoginNode() {}

    /** {@code logIn} is the ssh command with its host last, or empty if the connection has none. */
    static List<TerminalCommand> commands(List<String> logIn, Row row) {
        if (logIn.isEmpty()) {
            return List.of();
        }
        String host = logIn.get(logIn.size() - 1);
        TerminalCommand plain = new TerminalCommand(Message.of("slurmcommand.terminal", host), logIn);
        String folder = row instanceof Task task ? task.spec().workDir() : null;
        if (folder == null || !PLAIN_FOLDER.matcher(folder).matches()) {
            return List.of(plain);
        }
        List<String> words = Stream.of(
                        logIn.subList(0, logIn.size() - 1),
                        List.of("-t", "-o", "RemoteCommand=none", host, "cd " + folder + "; exec $SHELL -l"))
                .flatMap(List::stream)
                .toList();
        return List.of(new TerminalCommand(Message.of("slurmcommand.terminal.folder", host), words), plain);
    }
}
