package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a row by which two moments are compared.
 *
 * @param origin null for a row that the console itself makes
 * @param hosts the nodes that it runs on
 */
record Standing(
        RowKind kind,
        String key,
        Row row,
        @Nullable String tenant,
        Enum<?> state,
        List<String> hosts,
        @Nullable Origin origin) {

    private enum Gate {
        OPEN,
        CLOSED
    }

    private enum Booking {
        AHEAD,
        ACTIVE,
        ENDED
    }

    private enum Fullness {
        FULL,
        NOT_FULL,
        UNKNOWN
    }

    static Stream<Standing> allOf(Fleet fleet) {
        return Stream.of(
                        fleet.participants().stream().map(row -> of(RowKind.PARTICIPANTS, row, null, row.state())),
                        fleet.queues().stream()
                                .map(row -> of(
                                        RowKind.QUEUES,
                                        row,
                                        null,
                                        Boolean.FALSE.equals(row.open()) ? Gate.CLOSED : Gate.OPEN)),
                        fleet.nodes().stream().map(row -> of(RowKind.NODES, row, null, row.state())),
                        fleet.gpus().stream().map(row -> of(RowKind.GPUS, row, null, row.state())),
                        fleet.tasks().stream()
                                .map(row -> of(RowKind.TASKS, row, row.tenant(), row.state())
                                        .on(row.hosts())),
                        fleet.serving().stream()
                                .map(row -> of(RowKind.SERVING, row, row.tenant(), row.health())
                                        .on(hostsOf(row))),
                        fleet.reservations().stream().map(row -> of(row, fleet.time())),
                        fleet.quotas().stream().map(Standing::of),
                        fleet.alerts().stream().filter(Alert::active).map(Standing::of))
                .flatMap(some -> some);
    }

    boolean isOver() {
        return state == Booking.ENDED || (state instanceof TaskState task && task.finished());
    }

    /** A quota that is not full is no news, however it comes or goes. */
    boolean isNotable() {
        return kind != RowKind.QUOTAS || state == Fullness.FULL;
    }

    /** Its state, and where it runs. */
    Message words() {
        Message word = Message.of("word." + state.getDeclaringClass().getSimpleName() + "." + Names.of(state));
        if (row instanceof QuotaLimit quota) {
            return Message.of("replay.ofResource", word, quota.resource());
        }
        return hosts.isEmpty() ? word : Message.of("replay.on", word, String.join(", ", hosts));
    }

    /** The source's own name for it, which holds when a coordinator comes or goes and the merge gives it another key. */
    List<?> identityAtSource() {
        // The limits of one owner share their name.
        return origin == null || kind == RowKind.QUOTAS
                ? List.of(kind, key)
                : List.of(kind, origin.source(), origin.ref(), row.name());
    }

    private Standing on(List<String> nodes) {
        return new Standing(kind, key, row, tenant, state, nodes, origin);
    }

    private static Standing of(RowKind kind, Row row, @Nullable String tenant, Enum<?> state) {
        return new Standing(
                kind,
                row.key(),
                row,
                tenant,
                state,
                List.of(),
                row.origins().isEmpty() ? null : row.origins().get(0));
    }

    private static Standing of(Reservation row, Instant time) {
        return of(
                RowKind.RESERVATIONS,
                row,
                null,
                row.endedBy(time) ? Booking.ENDED : row.activeAt(time) ? Booking.ACTIVE : Booking.AHEAD);
    }

    private static Standing of(QuotaLimit row) {
        Fullness below = row.used() == null || row.usedAtLeast() ? Fullness.UNKNOWN : Fullness.NOT_FULL;
        return of(RowKind.QUOTAS, row, row.tenant(), row.full() ? Fullness.FULL : below);
    }

    private static Standing of(Alert alert) {
        List<String> tenants = alert.finding().tenants();
        return new Standing(
                RowKind.ALERTS,
                alert.id(),
                alert,
                tenants.size() == 1 ? tenants.get(0) : null,
                alert.state(),
                List.of(),
                null);
    }

    private static List<String> hostsOf(ServingJob job) {
        return job.instances().stream()
                .map(Instance::node)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }
}
