package dev.pcmconsole.app.testing;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.LogAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Opens the log of a running Slurm job of the demo. */
public final class JobOutput {
    private static final String SITE = "ridgeway-campus";

    private JobOutput() {}

    /** Returns the file that the viewer now follows. */
    public static Path open(TestConsole console) throws IOException {
        Task task = task(console);
        console.open(RowKind.TASKS, task);
        console.click("Logs");
        console.find(".log-lines .run", any -> true);
        LogAccess.Mount mount = (LogAccess.Mount)
                console.live().engine().source(SITE).orElseThrow().connection().logs();
        try (Stream<Path> files = Files.walk(mount.local())) {
            return files.filter(file -> file.toString().contains(task.id()) && Files.isRegularFile(file))
                    .findFirst()
                    .orElseThrow();
        }
    }

    public static Task task(TestConsole console) {
        return console.fleet().tasks().stream()
                .filter(task -> SITE.equals(task.participantName())
                        && task.state() == TaskState.RUNNING
                        && task.arrayId() == null)
                .findFirst()
                .orElseThrow();
    }
}
