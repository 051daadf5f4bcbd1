package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches what the task list leaves out: a task's sub-tasks, and its scheduler's job id. */
final class TaskDetails {
    record Part(
            String clusterId,
            String clusterName,
            String status,
            @Nullable String remark,
            String workDir) {}

    private enum Key {
        ID,
        NAME
    }

    private final RestApi api;
    private final TaskWindow window;
    private volatile @Nullable Key working;

    TaskDetails(RestApi api, TaskWindow window) {
        this.api = api;
        this.window = window;
    }

    /** Older servers look a task up by id, and newer ones by name. The first that works is kept. */
    JsonNode record(String id, String name) throws SourceException {
        if (working == Key.NAME) {
            return byName(id, name);
        }
        try {
            return accepted(Key.ID, api.read(Route.TASK_DETAILS.query("id", id)), name);
        } catch (Refused refused) {
            if (working == Key.ID) {
                throw refused;
            }
            return byName(id, name);
        }
    }

    List<Part> parts(String id, String name) throws SourceException {
        return Wire.list(record(id, name).path("subTaskInfos")).stream()
                .filter(part -> !Wire.id(part, "clusterId").isEmpty())
                .map(part -> new Part(
                        Wire.id(part, "clusterId"),
                        Wire.text(part, "clusterName"),
                        Wire.text(part, "status"),
                        Wire.remark(part, "remark", api.secrets()),
                        Wire.text(part, "workDir")))
                .toList();
    }

    /** Only the log route tells it. Empty until a scheduler has taken the job. */
    String jobId(String id) throws SourceException {
        return Wire.id(api.read(Route.HPC_LOG.with(id)), "jobId");
    }

    private JsonNode byName(String id, String name) throws SourceException {
        if (window.tasks().stream()
                .anyMatch(task -> task.name().equals(name) && !task.id().equals(id))) {
            throw new Refused(Message.of("rest.details.namesakes", name));
        }
        return accepted(Key.NAME, api.read(Route.TASK_DETAILS.query("name", name)), name);
    }

    private JsonNode accepted(Key key, JsonNode record, String name) throws SourceException {
        String told = Wire.text(record, "name");
        if (told.isEmpty() ? Wire.list(record.path("subTaskInfos")).isEmpty() : !told.equals(name)) {
            throw new Refused(Message.of("rest.gone"));
        }
        working = key;
        Wire.list(record.path("clusterInfos")).forEach(new ClusterRecords(api)::rememberSecrets);
        return record;
    }
}
