package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.ui.FilePicker;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The system's own dialogs for choosing a file. */
record FileDialogs(Stage window) implements FilePicker {
    @Override
    public Optional<Path> saveAs(String suggestedName) {
        FileChooser chooser = chooser();
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner())).map(File::toPath);
    }

    @Override
    public Optional<Path> open() {
        return Optional.ofNullable(chooser().showOpenDialog(owner())).map(File::toPath);
    }

    private FileChooser chooser() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(window.getTitle());
        return chooser;
    }

    /** GTK fixes the size of a dialog's owner meanwhile, and a window manager un-maximises a window of fixed size. */
    private @Nullable Stage owner() {
        return window.isMaximized() && System.getProperty("os.name").equals("Linux") ? null : window;
    }
}
