package dev.pcmconsole.app.kit;

import dev.pcmconsole.model.Names;
import org.jspecify.annotations.Nullable;

public enum Theme {
    DARK,
    LIGHT;

    /** The theme of that name in the remembered state, and otherwise the dark one. */
    public static Theme named(@Nullable String name) {
        return Names.of(LIGHT).equals(name) ? LIGHT : DARK;
    }
}
