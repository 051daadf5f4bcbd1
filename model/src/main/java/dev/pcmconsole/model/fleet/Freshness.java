package dev.pcmconsole.model.fleet;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells current rows from stale ones, whose source or participant has stopped answering. */
public final class Freshness {
    private final Map<String, SourceStatus> sources = new HashMap<>();
    private final Map<String, Participant> silent = new HashMap<>();

    public Freshness(List<SourceStatus> sources, Collection<Participant> participants) {
        sources.forEach(source -> this.sources.put(source.name(), source));
        participants.stream()
                .filter(participant -> participant.state() == ParticipantState.OFFLINE)
                .forEach(participant -> silent.put(participant.key(), participant));
    }

    public static Freshness of(Fleet fleet) {
        return new Freshness(fleet.sources(), fleet.participants());
    }

    /**
     * A row shows the figures of its first origin, so that one decides. A tenant sums all its origins, and is stale
     * only if all are.
     */
    public boolean isStale(Row row) {
        List<Origin> origins = row.origins();
        if (row instanceof Tenant) {
            return !origins.isEmpty() && origins.stream().noneMatch(origin -> isLive(origin, null));
        }
        // What has ended stays true, whatever becomes of its source.
        return !origins.isEmpty()
                && !isLive(origins.get(0), row.participant())
                && !(row instanceof Task task && task.archived());
    }

    /** When a row's figures were last known to hold. */
    public @Nullable Instant asOf(Row row) {
        if (row.origins().isEmpty()) {
            return null;
        }
        Origin origin = row.origins().get(0);
        SourceStatus source = sources.get(origin.source());
        if (source == null || origin.carriedOver()) {
            return null;
        }
        Participant silentSite = silentBehind(source, row.participant());
        return silentSite == null ? source.lastGood() : silentSite.lastHeard();
    }

    private boolean isLive(Origin origin, @Nullable ParticipantRef place) {
        SourceStatus source = sources.get(origin.source());
        return source != null
                && source.state().answering()
                && !origin.carriedOver()
                && silentBehind(source, place) == null;
    }

    private @Nullable Participant silentBehind(SourceStatus source, @Nullable ParticipantRef place) {
        return place != null && source.role() == SourceRole.COORDINATOR ? silent.get(place.key()) : null;
    }
}
