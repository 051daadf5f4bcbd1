package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import dev.pcmconsole.services.slurm.rows.PartitionMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A cluster's partitions. They seldom change, so they are read again only after a while, or when the nodes name others. */
final class Partitions {
    private static final Duration LAST = Duration.ofMinutes(2);

    /**
     * One reading of them.
     *
     * @param qos the QOS that each imposes
     */
    record Known(List<Queue> rows, Map<String, String> qos, Optional<Message> problem) {}

    private final String source;
    private final Transport transport;
    private final Clock clock;
    private volatile boolean expired = true;
    private Known known = new Known(List.of(), Map.of(), Optional.empty());
    private Set<String> named = Set.of();
    private Instant asked = Instant.EPOCH;

    Partitions(String source, Transport transport, Clock clock) {
        this.source = source;
        this.transport = transport;
        this.clock = clock;
    }

    /** Any thread may call it. */
    void expire() {
        expired = true;
    }

    Known current(Set<String> namedByNodes) throws SourceException {
        Instant now = clock.instant();
        if (expired
                || !named.equals(namedByNodes)
                || Duration.between(asked, now).abs().compareTo(LAST) >= 0) {
            expired = false;
            try {
                known = read();
            } catch (SourceException failure) {
                expired = true;
                throw failure;
            }
            named = Set.copyOf(namedByNodes);
            asked = now;
        }
        return known;
    }

    /** Later releases of slurmrestd wait for slurmdbd on this one route, so its silence says nothing of the controller. */
    private Known read() throws SourceException {
        Map<String, String> qos = new HashMap<>();
        RecordList<Queue> list = PartitionMapper.list(source, qos);
        try {
            transport.readAll(list);
            return new Known(list.rows(), qos, list.problem());
        } catch (SourceException failure) {
            if (!failure.reason().key().equals("source.silent")) {
                throw failure;
            }
            return new Known(
                    known.rows().stream().map(Partitions::carried).toList(),
                    known.qos(),
                    Optional.of(Message.of("slurm.partitionsSilent")));
        }
    }

    private static Queue carried(Queue queue) {
        return QueueBuilder.builder(queue)
                .origins(queue.origins().stream().map(Origin::carried).toList())
                .build();
    }
}
