package dev.pcmconsole.app.kit.ui;

public enum Theme {
    DARK,
    LIGHT
}
