package dev.pcmconsole.app.kit.ui;

import java.nio.file.Path;
import java.util.Optional;

/** Asks for a file. Tests answer without a dialog. */
public interface FilePicker {
    /** For a picture of the window, in which nobody can click. */
    FilePicker NONE = new FilePicker() {
        @Override
        public Optional<Path> saveAs(String suggestedName) {
            return Optional.empty();
        }

        @Override
        public Optional<Path> open() {
            return Optional.empty();
        }
    };

    Optional<Path> saveAs(String suggestedName);

    Optional<Path> open();
}
