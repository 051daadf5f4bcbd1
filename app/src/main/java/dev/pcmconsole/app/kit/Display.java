package dev.pcmconsole.app.kit;

import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Opens the window, the wall or a picture, each of which starts the back end's reading. JavaFX starts only once in a
 * process, so a process uses only one of the three.
 */
public interface Display {
    /** Shows the window, on the remembered view unless one is given, and returns when it is closed. It also returns when the
     * operator leaves the demo, and may then be called again. */
    void open(Backend backend, Locale locale, @Nullable String view) throws Unavailable;

    /**
     * Says why the console cannot start, to somebody who has no terminal to read it in. Returns whether to try again, and
     * false at once where there is a terminal.
     */
    boolean offerRetry(String problem, Texts texts);

    /** Shows the wall, and returns when it is closed. */
    void wall(Backend backend, Texts texts, @Nullable Integer screen, List<Board> boards, Theme theme)
            throws Unavailable;

    /** Draws a view into a PNG file with no display, once the first round is in. Returns the fleet that it drew. */
    Fleet snapshot(
            Backend backend,
            Texts texts,
            String view,
            List<Board> boards,
            int width,
            int height,
            Theme theme,
            Path file)
            throws IOException, Unavailable;

    /** The toolkit could not start: there is no display, or a system library is missing. */
    final class Unavailable extends Exception {
        private static final long serialVersionUID = 1;

        public Unavailable(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }
}
