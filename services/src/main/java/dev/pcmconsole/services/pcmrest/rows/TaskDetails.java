package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches what the task list leaves out: a task's sub-tasks, and its scheduler's job id. */
public final class TaskDetails {
    public record Part(
            String clusterId,
            String clusterName,
            String status,
            @Nullable String remark,
            String workDir) {}

    private enum Key {
        ID,
        NAME
    }

    private enum Stage {
        UNFINISHED,
        FAILED,
        ENDED,
        UNKNOWN;

        static Stage of(List<TaskState> states) {
            if (states.isEmpty() || states.contains(TaskState.UNKNOWN)) {
                return UNKNOWN;
            }
            if (!states.stream().allMatch(TaskState::finished)) {
                return UNFINISHED;
            }
            return states.contains(TaskState.FAILED) ? FAILED : ENDED;
        }

        boolean mayBe(Stage other) {
            return this == other || this == UNKNOWN;
        }
    }

    private final RestApi api;
    private final TaskList taskList;
    private volatile @Nullable Key working;

    public TaskDetails(RestApi api, TaskList taskList) {
        this.api = api;
        this.taskList = taskList;
    }

    /** Older servers look a task up by id, and newer ones by name. The first that works is kept. */
    public JsonNode record(String id, String name) throws SourceException {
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

    public List<Part> parts(String id, String name) throws SourceException {
        return JsonFields.list(record(id, name).path("subTaskInfos")).stream()
                .filter(part -> !JsonFields.id(part, "clusterId").isEmpty())
                .map(part -> new Part(
                        JsonFields.id(part, "clusterId"),
                        JsonFields.text(part, "clusterName"),
                        JsonFields.text(part, "status"),
                        JsonFields.remark(part, "remark", api.secrets()),
                        JsonFields.text(part, "workDir")))
                .toList();
    }

    /** The scheduler's job id, which only the log route gives. Empty until a scheduler has taken the job. */
    public String jobId(String id) throws SourceException {
        return JsonFields.id(api.read(Route.HPC_LOG.with(id)), "jobId");
    }

    private JsonNode byName(String id, String name) throws SourceException {
        List<ListedTask> named = taskList.tasks().stream()
                .filter(task -> task.name().equals(name))
                .toList();
        if (named.stream().allMatch(task -> task.id().equals(id))) {
            return accepted(Key.NAME, api.read(Route.TASK_DETAILS.query("name", name)), name);
        }
        // The server answers for one of the namesakes. Only a stage that no other is in can show which.
        Stage own =
                taskList.task(id).map(task -> Stage.of(List.of(task.state()))).orElse(Stage.UNKNOWN);
        if (own != Stage.UNKNOWN
                && named.stream()
                                .filter(task -> Stage.of(List.of(task.state())).mayBe(own))
                                .count()
                        == 1) {
            JsonNode record = accepted(Key.NAME, api.read(Route.TASK_DETAILS.query("name", name)), name);
            List<TaskState> parts = JsonFields.list(record.path("subTaskInfos")).stream()
                    .map(part -> CoordinatorStates.of(JsonFields.text(part, "status")))
                    .toList();
            if (Stage.of(parts) == own) {
                return record;
            }
        }
        throw new Refused(Message.of("rest.details.namesakes", name));
    }

    private JsonNode accepted(Key key, JsonNode record, String name) throws SourceException {
        String told = JsonFields.text(record, "name");
        if (told.isEmpty() ? JsonFields.list(record.path("subTaskInfos")).isEmpty() : !told.equals(name)) {
            throw new Refused(Message.of("rest.gone"));
        }
        working = key;
        JsonFields.list(record.path("clusterInfos")).forEach(new ClusterRecords(api)::rememberSecrets);
        return record;
    }
}
