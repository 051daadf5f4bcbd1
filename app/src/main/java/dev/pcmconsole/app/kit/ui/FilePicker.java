package dev.pcmconsole.app.kit.ui;

import java.nio.file.Path;
import java.util.Optional;

/** Asks where to save a file. Tests answer without a dialog. */
public interface FilePicker {
    Optional<Path> saveAs(String suggestedName);
}
