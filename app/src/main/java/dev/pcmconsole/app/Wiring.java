package dev.pcmconsole.app;

import dev.pcmconsole.app.cli.Cli;
import dev.pcmconsole.app.cli.Host;
import dev.pcmconsole.app.cli.Logging;
import dev.pcmconsole.app.shell.window.FxDisplay;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.ssh.AskPassClient;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.text.Texts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Hands the live back end and the window to the commands. It is apart from {@link Main}, which can then say what is missing
 * when this class cannot be loaded.
 */
final class Wiring {
    /**
     * Command lines that plainly open the window, so it can appear before they are parsed. The desktop's menu entry
     * passes no arguments.
     */
    private static final Set<List<String>> PLAIN_WINDOW = Set.of(
            List.of(), List.of("--read-only"), List.of("--demo"), List.of("--demo=small"), List.of("--demo=large"));

    private Wiring() {}

    static int run(String[] arguments) {
        if (AskPassClient.isCalled()) {
            AskPassClient.main(arguments);
            return 0;
        }
        Logging.takeOverProcess();
        String osName = System.getProperty("os.name");
        UserFolders folders = UserFolders.of(osName, Path.of(System.getProperty("user.home")), System.getenv());
        // Finer digits would only be noise in the journal.
        Clock clock = Clock.tickMillis(ZoneId.systemDefault());
        FxDisplay display = new FxDisplay(folders.state().resolve("window.json"));
        Host host = new Host(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                System.getenv(),
                osName,
                folders,
                clock,
                Locale.getDefault(),
                () -> new LiveBackends(clock, System.getenv(), folders, System.getProperty("user.name", "")),
                ViewId::names,
                () -> display);
        // Reading the command line and starting the demo take longer than showing a window does.
        if (host.hasScreen() && PLAIN_WINDOW.contains(List.of(arguments))) {
            display.prepare(new Texts(host.locale(), host.clock()));
        }
        return Cli.run(host, arguments);
    }
}
