package dev.pcmconsole.app;

import dev.pcmconsole.app.shell.Theme;
import dev.pcmconsole.app.shell.ViewId;
import dev.pcmconsole.model.fleet.Fleet;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The two ways into JavaFX, of which a process may take one, once. Both start the session's engine. */
public interface Display {
    /** Shows the window, on the remembered view unless one is given, and returns when it is closed. It also returns when the
     * operator leaves the demo, and may then be called again. */
    void open(Session session, @Nullable ViewId view) throws Unavailable;

    /** Draws a view into a PNG file with no display, once the first round is in. Returns the fleet that it drew. */
    Fleet snapshot(Session session, ViewId view, int width, int height, Theme theme, Path file)
            throws IOException, Unavailable;

    /** The toolkit could not start: there is no display, or a system library is missing. */
    final class Unavailable extends Exception {
        private static final long serialVersionUID = 1;

        public Unavailable(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }
}
