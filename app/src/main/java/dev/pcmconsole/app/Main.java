package dev.pcmconsole.app;

import dev.pcmconsole.app.cli.Cli;
import dev.pcmconsole.app.cli.Host;
import dev.pcmconsole.app.window.FxDisplay;
import dev.pcmconsole.app.wiring.Logging;
import dev.pcmconsole.services.system.UserFolders;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Locale;

/** Where the process starts. It is not a JavaFX application, so that commands need no toolkit. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Logging.takeOverProcess();
        String osName = System.getProperty("os.name");
        Host host = new Host(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                System.getenv(),
                osName,
                UserFolders.of(osName, Path.of(System.getProperty("user.home")), System.getenv()),
                Clock.system(ZoneId.systemDefault()),
                Locale.getDefault(),
                FxDisplay::new);
        System.exit(Cli.run(host, arguments));
    }
}
