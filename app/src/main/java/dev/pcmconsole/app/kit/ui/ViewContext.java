package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;

/**
 * What every view is given.
 *
 * @param links follows a link, as a step that Back undoes
 * @param moments sets the window to the moment of an event, and goes to its row
 * @param notices shows a line in the status bar for a while
 * @param seconds changes once a second, for whatever shows an age
 */
public record ViewContext(
        Backend backend,
        Presenter presenter,
        Background background,
        Preferences preferences,
        Consumer<Link> links,
        Consumer<Event> moments,
        Consumer<Shown> notices,
        FilePicker files,
        Dialogs dialogs,
        ObjectProperty<Scope> scope,
        ReadOnlyLongProperty seconds) {

    public Texts texts() {
        return presenter.texts();
    }
}
