package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.secret.Redactor;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A task as the list gives it, which says nothing of its clusters.
 */
public record ListedTask(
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

    static ListedTask of(JsonNode record, ZoneId zone, Redactor secrets) {
        Function<String, @Nullable Instant> time = field -> WireTimes.instant(JsonFields.text(record, field), zone);
        Instant committed = time.apply("commitTime");
        return new ListedTask(
                JsonFields.id(record, "id"),
                JsonFields.text(record, "name"),
                kind(record),
                JsonFields.text(record, "status"),
                JsonFields.text(record, "userName"),
                JsonFields.remark(record, "result", secrets),
                committed == null ? time.apply("createdTime") : committed,
                time.apply("startTime"),
                time.apply("endTime"),
                record.path("runningTime").asLong());
    }

    public TaskState state() {
        return CoordinatorStates.of(status);
    }

    /** A task without a type is a cloud task: that type is 0, and a server may leave a zero out. */
    private static TaskKind kind(JsonNode record) {
        return switch (JsonFields.adapterType(JsonFields.text(record, "adapterTypeDict"))) {
            case HPC -> TaskKind.HPC;
            case AI -> TaskKind.AI;
            case CLOUD, UNKNOWN -> TaskKind.CLOUD;
        };
    }
}
