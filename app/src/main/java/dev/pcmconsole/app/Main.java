package dev.pcmconsole.app;

import java.io.PrintStream;

/** Where the process starts. It is not a JavaFX application, so that commands need no toolkit. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintStream err = System.err;
        try {
            System.exit(Wiring.run(arguments));
        } catch (RuntimeException | Error e) {
            // Standard error has been taken over by now, and the bundles may be the very thing that is missing.
            Throwable cause = e.getCause();
            err.println("pcm-console could not start: " + e + (cause == null ? "" : ", caused by " + cause));
            System.exit(1);
        }
    }
}
