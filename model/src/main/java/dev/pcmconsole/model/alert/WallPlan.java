package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.site.Participant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the wall shows.
 *
 * @param screens the boards of particular displays, which are numbered from 1
 * @param participant the name, id or key of the one participant to show
 */
public record WallPlan(
        List<Board> boards,
        Duration period,
        Map<Integer, List<Board>> screens,
        @Nullable String participant,
        @Nullable String tenant) {
    public static final WallPlan DEFAULT =
            new WallPlan(List.of(Board.values()), Duration.ofSeconds(30), Map.of(), null, null);

    public List<Board> boardsOn(int screen) {
        return screens.getOrDefault(screen, boards);
    }

    /** An unknown participant gives an empty wall, since the whole federation under its name would mislead. */
    public Scope scopeIn(Fleet fleet) {
        String key = fleet.participants().stream()
                .filter(row -> row.id().equals(participant) || row.name().equalsIgnoreCase(participant))
                .map(Participant::key)
                .findFirst()
                .orElse(participant);
        return new Scope(key, tenant);
    }
}
