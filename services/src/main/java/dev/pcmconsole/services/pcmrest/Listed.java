package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.secret.Redactor;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A task as the list gives it, which says nothing of its clusters.
 *
 */
record Listed(
        String id,
        String name,
        TaskKind kind,
        String status,
        String user,
        @Nullable String result,
        @Nullable Instant submitted,
        @Nullable Instant started,
        @Nullable Instant ended,
        long runningSeconds) {

    static Listed of(JsonNode record, ZoneId zone, Redactor secrets) {
        Function<String, @Nullable Instant> time = field -> WireTimes.instant(Wire.text(record, field), zone);
        Instant committed = time.apply("commitTime");
        return new Listed(
                Wire.id(record, "id"),
                Wire.text(record, "name"),
                kind(record),
                Wire.text(record, "status"),
                Wire.text(record, "userName"),
                Wire.remark(record, "result", secrets),
                committed == null ? time.apply("createdTime") : committed,
                time.apply("startTime"),
                time.apply("endTime"),
                record.path("runningTime").asLong());
    }

    TaskState state() {
        return CoordinatorStates.of(status);
    }

    /** The cloud's type is 0, which a server may leave out. */
    private static TaskKind kind(JsonNode record) {
        return switch (Wire.adapterType(Wire.text(record, "adapterTypeDict"))) {
            case HPC -> TaskKind.HPC;
            case AI -> TaskKind.AI;
            case CLOUD, UNKNOWN -> TaskKind.CLOUD;
        };
    }
}
