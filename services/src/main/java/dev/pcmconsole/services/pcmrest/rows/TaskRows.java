package dev.pcmconsole.services.pcmrest.rows;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import java.util.List;

/** Makes the rows of the tasks that are held. */
public record TaskRows(ClusterDirectory directory, TaskList taskList, Placements placements) {
    static String key(String source, String taskId) {
        return source + "/task/" + taskId;
    }

    public List<Task> rows(Round round) {
        List<Task> rows =
                taskList.tasks().stream().map(task -> row(task, round)).toList();
        taskList.shortfall().ifPresent(round::taskCaveat);
        long unplaced = rows.stream()
                .filter(task -> task.parts().isEmpty() && !task.state().finished())
                .count();
        if (unplaced > 0) {
            round.taskCaveat(Message.of("rest.tasks.unplaced", unplaced));
        }
        return rows;
    }

    private Task row(ListedTask task, Round round) {
        Placements.Placement placement = placements.of(task.id());
        List<SubTask> parts = placement.parts().stream()
                .map(part -> new SubTask(
                        directory.ref(part.clusterId(), part.clusterName()),
                        CoordinatorStates.of(part.status()),
                        Names.blankToNull(part.status()),
                        part.remark()))
                .toList();
        List<ParticipantRef> places =
                parts.stream().map(SubTask::participant).distinct().toList();
        String id = JsonFields.firstOf(placement.jobId(), task.id());
        String user = Names.blankToNull(task.user());
        return Task.of(key(directory.source(), task.id()), id, JsonFields.firstOf(task.name(), id), task.kind())
                .jobId(Names.blankToNull(placement.jobId()))
                .coordinatorId(task.id())
                .participant(places.size() == 1 ? places.get(0) : null)
                .parts(parts)
                .user(user)
                .tenant(user)
                .tenantInferred(user != null)
                .state(task.state())
                .rawState(Names.blankToNull(task.status()))
                .held(task.status().equalsIgnoreCase("statH"))
                .reason(task.result())
                .submitted(task.submitted())
                .started(task.started())
                .ended(task.ended())
                .elapsedSeconds(task.runningSeconds() > 0 ? task.runningSeconds() : null)
                .spec(
                        parts.size() == 1
                                ? TaskSpecBuilder.builder()
                                        .workDir(Names.blankToNull(
                                                placement.parts().get(0).workDir()))
                                        .build()
                                : TaskSpec.NONE)
                .origins(round.origin(directory.source(), task.id(), Route.TASKS))
                .build();
    }
}
