package dev.pcmconsole.model.quota;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What sources say of their quotas or reservations. These fail by themselves and leave their source ok, so only a note
 * tells that an empty table is not the truth. The note on hidden jobs also concerns the tables that add jobs up.
 */
public final class SourceNotes {
    private static final Map<RowKind, String> PREFIXES =
            Map.of(RowKind.QUOTAS, "quota.note.", RowKind.RESERVATIONS, "reservation.note.");

    private static final String VISIBLE_ONLY = "quota.note.visibleOnly";
    private static final Set<RowKind> SUMS_OF_JOBS = Set.of(RowKind.TENANTS, RowKind.QUEUES);

    private SourceNotes() {}

    public static List<Message> on(RowKind kind, Fleet fleet) {
        String prefix = PREFIXES.get(kind);
        return fleet.sourcesOf(kind).stream()
                .flatMap(source -> source.notes().stream()
                        .filter(note -> prefix == null
                                ? SUMS_OF_JOBS.contains(kind) && note.key().equals(VISIBLE_ONLY)
                                : note.key().startsWith(prefix))
                        .map(note -> Message.of("rest.tasks.caveat", source.name(), note)))
                .toList();
    }

    /** Whether the source could not read all its rows of that kind. */
    public static boolean unread(RowKind kind, SourceStatus source) {
        return source.notes().stream().anyMatch(note -> note.key().equals(PREFIXES.get(kind) + "unread"));
    }

    /** Whether a source of that participant may be shown only its own user's jobs. */
    public static boolean mayHideJobs(ParticipantRef place, Fleet fleet) {
        return fleet.participant(place.key()).stream()
                .flatMap(participant -> participant.origins().stream())
                .flatMap(origin -> fleet.source(origin.source()).stream())
                .flatMap(source -> source.notes().stream())
                .anyMatch(note -> note.key().equals(VISIBLE_ONLY));
    }
}
