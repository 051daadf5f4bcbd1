package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.state.TableStateBuilder;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.state.WindowStateBuilder;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The window's remembered state. Changes are written in the background, and once more on closing. */
public final class Preferences {
    private final Function<WindowState, Optional<Message>> store;
    private final Consumer<Message> onFailure;
    private final Background background;
    private volatile WindowState state;
    private boolean dirty;
    private boolean complained;

    public Preferences(
            WindowState initial,
            Function<WindowState, Optional<Message>> store,
            Background background,
            Consumer<Message> onFailure) {
        this.state = initial;
        this.store = store;
        this.background = background;
        this.onFailure = onFailure;
    }

    public WindowState get() {
        return state;
    }

    public void change(UnaryOperator<WindowStateBuilder> edit) {
        set(edit.apply(WindowStateBuilder.builder(state)).build());
    }

    public void changeTable(String id, UnaryOperator<TableStateBuilder> edit) {
        set(state.withTable(
                id, edit.apply(TableStateBuilder.builder(state.table(id))).build()));
    }

    /** Called every second, so that dragging the window does not write at every step. */
    public void saveSoon() {
        if (dirty) {
            dirty = false;
            background.call(this::saveNow, failure -> {
                if (!complained) {
                    failure.ifPresent(onFailure);
                }
                complained = failure.isPresent();
            });
        }
    }

    public Optional<Message> saveNow() {
        return store.apply(state);
    }

    private void set(WindowState next) {
        dirty |= !next.equals(state);
        state = next;
    }
}
