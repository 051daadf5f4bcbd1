package dev.pcmconsole.app.shell;

public enum Theme {
    DARK,
    LIGHT
}
