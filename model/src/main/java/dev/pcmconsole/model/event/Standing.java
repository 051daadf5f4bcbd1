package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.TaskState;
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
                        fleet.alerts().stream().filter(Alert::active).map(Standing::of))
                .flatMap(some -> some);
    }

    boolean isOver() {
        return state instanceof TaskState task && task.finished();
    }

    /** Its state, and where it runs. */
    Message words() {
        Message word = Message.of("word." + state.getDeclaringClass().getSimpleName() + "." + Names.of(state));
        return hosts.isEmpty() ? word : Message.of("replay.on", word, String.join(", ", hosts));
    }

    /** The source's own name for it, which holds when a coordinator comes or goes and the merge gives it another key. */
    List<?> identityAtSource() {
        return origin == null ? List.of(kind, key) : List.of(kind, origin.source(), origin.ref(), row.name());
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
