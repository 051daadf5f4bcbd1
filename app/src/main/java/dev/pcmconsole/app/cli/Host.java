package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.system.UserFolders;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All that the command line takes from the process and the machine.
 *
 * @param views the names of the window's views
 * @param display asked for only by the window and {@code snapshot}, so that no other command loads JavaFX
 */
public record Host(
        OutputStream out,
        OutputStream err,
        Map<String, String> environment,
        String osName,
        UserFolders folders,
        Clock clock,
        Locale locale,
        Supplier<Backends> backends,
        Supplier<List<String>> views,
        Supplier<Display> display) {

    /**
     * Whether this is Linux or another Unix, where JavaFX needs GTK and the environment says whether there is a
     * display.
     */
    boolean usesGtk() {
        String os = Names.lower(osName);
        return !os.startsWith("windows") && !os.startsWith("mac");
    }

    public boolean hasScreen() {
        return !usesGtk()
                || Stream.of("DISPLAY", "WAYLAND_DISPLAY")
                        .anyMatch(name -> Names.blankToNull(environment.get(name)) != null);
    }

    /** A shell leaves the tilde of {@code --config=~/file} as it is. */
    Path path(String written) {
        return written.startsWith("~") ? folders.resolve(Path.of(""), written) : Path.of(written);
    }
}
