package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.site.ReservationBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.rows.ReservationMapper;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a cluster's reservations. A failure to read them fails nothing else. */
final class Reservations {
    final Rereading rereading = new Rereading(Duration.ofMinutes(2));

    private final String source;
    private final Policies policies;
    private List<Reservation> rows = List.of();
    private @Nullable Message trouble;

    Reservations(String source, Policies policies) {
        this.source = source;
        this.policies = policies;
    }

    /** Those that have not ended. A queue in which jobs have begun to wait for nodes hints at a new one. */
    List<Reservation> current(List<Task> jobs, Instant now) {
        Set<String> hints = jobs.stream()
                .filter(job -> job.state() == TaskState.PENDING
                        && ("ReqNodeNotAvail".equals(job.reason()) || job.reservation() != null))
                .map(job -> job.queue() + "/" + job.reservation())
                .collect(Collectors.toSet());
        if (rereading.due(now, hints)) {
            readAgain();
        }
        return rows.stream().filter(row -> !row.endedBy(now)).toList();
    }

    Optional<Message> note() {
        return Optional.ofNullable(trouble).map(cause -> Message.of("reservation.note.unread", cause));
    }

    private void readAgain() {
        RecordList<Reservation> list = ReservationMapper.list(source);
        try {
            policies.readIfOffered(list);
            rows = list.rows();
            trouble = list.problem().orElse(null);
        } catch (SourceException failure) {
            rows = rows.stream()
                    .map(row -> ReservationBuilder.builder(row)
                            .origins(List.of(row.origins().get(0).carried()))
                            .build())
                    .toList();
            trouble = failure.reason();
        }
    }
}
