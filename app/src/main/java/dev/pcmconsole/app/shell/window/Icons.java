package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNull;

import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import javafx.stage.Window;

/** How the desktop knows the console's windows. */
final class Icons {
    /** The desktop matches a window with its menu entry by this name. */
    private static final String PROGRAM = "pcm-console";

    private final List<Image> sizes = List.of(load(32), load(128));

    /** On the FX thread, before the first window. Every window from then on has the icon, the wall's too. */
    Icons() {
        // JavaFX has no public way to name a program that is not an Application.
        com.sun.glass.ui.Application.GetApplication().setName(PROGRAM);
        Window.getWindows().addListener((ListChangeListener<Window>)
                change -> change.getList().forEach(this::give));
    }

    Image large() {
        return sizes.get(sizes.size() - 1);
    }

    private void give(Window window) {
        if (window instanceof Stage stage && stage.getIcons().isEmpty()) {
            stage.getIcons().setAll(sizes);
        }
    }

    private static Image load(int size) {
        String name = "/dev/pcmconsole/resources/icon/" + size + ".png";
        return new Image(requireNonNull(Icons.class.getResourceAsStream(name), name));
    }
}
