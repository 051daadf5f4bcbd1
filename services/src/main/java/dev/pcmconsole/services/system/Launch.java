package dev.pcmconsole.services.system;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts one of the user's own programs, which outlives the console. */
final class Launch {
    private static final Duration FAILS_WITHIN = Duration.ofSeconds(1);

    private Launch() {}

    /** The status with which it ended at once, or 0 if it is still running. Blocks. */
    static int status(List<String> words) throws IOException {
        Process process = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.getOutputStream().close();
        try {
            return process.waitFor(FAILS_WITHIN.toMillis(), TimeUnit.MILLISECONDS) ? process.exitValue() : 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }
}
