package dev.pcmconsole.model.merge;

import static dev.pcmconsole.model.merge.RowJoin.either;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.model.site.QueueLimits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Merges nodes and queues by name within their participant. Readings come most trusted first. */
final class SiteMerge {
    private SiteMerge() {}

    static List<Node> nodes(List<Reading> readings, ParticipantResolver resolver) {
        return merge(
                readings,
                resolver,
                Report::nodes,
                (node, resolved) ->
                        NodeBuilder.builder(node).participant(resolved).build(),
                SiteMerge::join);
    }

    static List<Queue> queues(List<Reading> readings, ParticipantResolver resolver) {
        return merge(
                readings,
                resolver,
                Report::queues,
                (queue, resolved) ->
                        QueueBuilder.builder(queue).participant(resolved).build(),
                SiteMerge::join);
    }

    private static <R extends Row> List<R> merge(
            List<Reading> readings,
            ParticipantResolver resolver,
            Function<Report, List<R>> list,
            BiFunction<R, ParticipantRef, R> move,
            BinaryOperator<R> join) {
        Map<String, R> rows = new LinkedHashMap<>();
        for (Reading reading : readings) {
            for (R row : reading.rows(list)) {
                ParticipantRef resolved = resolver.place(reading, row.participant());
                R placed = resolved == null || resolved.equals(row.participant()) ? row : move.apply(row, resolved);
                rows.merge(placed.key(), placed, join);
            }
        }
        return List.copyOf(rows.values());
    }

    private static Node join(Node winner, Node other) {
        return NodeBuilder.builder(winner)
                .disk(either(winner.disk(), other.disk()))
                .system(either(winner.system(), other.system()))
                .architecture(either(winner.architecture(), other.architecture()))
                .processor(either(winner.processor(), other.processor()))
                .queues(winner.queues().isEmpty() ? other.queues() : winner.queues())
                .origins(RowJoin.origins(winner, other))
                .build();
    }

    private static Queue join(Queue winner, Queue other) {
        QueueLimits first = winner.limits();
        QueueLimits second = other.limits();
        return QueueBuilder.builder(winner)
                .description(either(winner.description(), other.description()))
                .open(either(winner.open(), other.open()))
                .chargeRate(either(winner.chargeRate(), other.chargeRate()))
                .dcus(either(winner.dcus(), other.dcus()))
                .limits(new QueueLimits(
                        either(first.wallSeconds(), second.wallSeconds()),
                        either(first.minNodes(), second.minNodes()),
                        either(first.maxNodes(), second.maxNodes()),
                        either(first.minCpus(), second.minCpus()),
                        either(first.maxCpusPerUser(), second.maxCpusPerUser()),
                        either(first.maxCpusPerNode(), second.maxCpusPerNode()),
                        either(first.maxGpusPerJob(), second.maxGpusPerJob()),
                        either(first.maxDcusPerJob(), second.maxDcusPerJob())))
                .origins(RowJoin.origins(winner, other))
                .build();
    }
}
