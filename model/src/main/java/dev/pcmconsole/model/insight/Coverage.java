package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.util.Comparator;
import java.util.List;

/** The state of the sources that feed one kind of row, from which its view shows a loading, empty or failed notice. */
public record Coverage(List<SourceStatus> sources) {
    public static Coverage of(Fleet fleet, RowKind kind) {
        return new Coverage(fleet.sourcesOf(kind));
    }

    public boolean loading() {
        return sources.stream().anyMatch(source -> source.state() == SourceState.LOADING);
    }

    /** The sources that are failing or partial, configured ones first. */
    public List<SourceStatus> troubled() {
        return sources.stream()
                .filter(source -> !source.messages().isEmpty())
                .sorted(Comparator.comparing(SourceStatus::followed))
                .toList();
    }

    /**
     * Until a coordinator has answered or failed, a direct source may still be joined to one of its participants, which
     * changes its rows' keys.
     */
    public boolean awaitsCoordinator() {
        return sources.stream()
                .anyMatch(source -> source.role() == SourceRole.COORDINATOR && source.state() == SourceState.LOADING);
    }

    public long answering() {
        return sources.stream().filter(source -> source.state().answering()).count();
    }
}
