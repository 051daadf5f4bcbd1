package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the merge takes from one source: how it is doing, its last good report, and the participants that it reports on.
 */
public record Reading(SourceStatus status, @Nullable Report report, List<Claim> claims) {
    String name() {
        return status.name();
    }

    boolean is(SourceRole role) {
        return status.role() == role;
    }

    boolean live() {
        return status.state().answering();
    }

    <R> List<R> rows(Function<Report, List<R>> list) {
        return report == null ? List.of() : list.apply(report);
    }
}
