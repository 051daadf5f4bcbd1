package dev.pcmconsole.model.fleet;

public enum SourceState {
    /** The first round has not ended yet. */
    LOADING,
    OK,
    PARTIAL,
    UNREACHABLE,
    UNAUTHORIZED,
    ERROR;

    public boolean failing() {
        return this == UNREACHABLE || this == UNAUTHORIZED || this == ERROR;
    }

    public boolean answering() {
        return this == OK || this == PARTIAL;
    }
}
