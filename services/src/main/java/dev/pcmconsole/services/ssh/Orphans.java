package dev.pcmconsole.services.ssh;

import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends every ssh when the console ends. A killed console runs no code, and its ssh ends by itself only if the far shell
 * is reading. So, except on Windows, a small shell is told which processes run, and ends them when its input closes.
 */
final class Orphans {
    private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);
    private static final String WATCHER =
            "trap '' HUP INT TERM; while read -r line; do ids=$line; done; [ -z \"$ids\" ] || kill $ids";
    private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();

    private static @Nullable Process watcher;

    static {
        try {
            Runtime.getRuntime()
                    .addShutdownHook(Threads.named("ssh-exit")
                            .newThread(() -> RUNNING.forEach(
                                    process -> process.toHandle().destroy())));
        } catch (IllegalStateException e) {
            LOG.debug("The console is ending already", e);
        }
    }

    private Orphans() {}

    static void prevent(Process process) {
        RUNNING.add(process);
        tellWatcher();
        var unused = process.onExit().thenRun(() -> {
            RUNNING.remove(process);
            tellWatcher();
        });
    }

    private static synchronized void tellWatcher() {
        if (OpenSsh.WINDOWS) {
            return;
        }
        String ids = RUNNING.stream().map(process -> "" + process.pid()).collect(Collectors.joining(" ", "", "\n"));
        try {
            if (watcher == null || !watcher.isAlive()) {
                watcher = new ProcessBuilder("/bin/sh", "-c", WATCHER)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
            }
            watcher.getOutputStream().write(ids.getBytes(StandardCharsets.US_ASCII));
            watcher.getOutputStream().flush();
        } catch (IOException e) {
            LOG.warn("An ssh may be left running if the console is killed", e);
        }
    }
}
