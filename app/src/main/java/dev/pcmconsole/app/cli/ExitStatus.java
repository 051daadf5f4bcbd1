package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.util.List;

/** What the process tells its caller. */
final class ExitStatus {
    static final int OK = 0;
    /** The console itself failed, as when a disk is full. */
    static final int FAILED = 1;

    static final int USAGE = 2;
    static final int SOURCE_NOT_OK = 3;

    private ExitStatus() {}

    static int of(List<SourceStatus> sources) {
        return sources.stream().allMatch(source -> source.state() == SourceState.OK) ? OK : SOURCE_NOT_OK;
    }
}
