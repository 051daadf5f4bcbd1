package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import java.util.List;

/** Makes the rows of the tasks that are held. */
record TaskRows(Directory directory, TaskWindow window, Placements placements) {
    static String key(String source, String taskId) {
        return source + "/task/" + taskId;
    }

    List<Task> rows(Round round) {
        List<Task> rows = window.tasks().stream().map(task -> row(task, round)).toList();
        window.shortfall().ifPresent(round::taskCaveat);
        long unplaced = rows.stream()
                .filter(task -> task.parts().isEmpty() && !task.state().finished())
                .count();
        if (unplaced > 0) {
            round.taskCaveat(Message.of("rest.tasks.unplaced", unplaced));
        }
        return rows;
    }

    private Task row(Listed task, Round round) {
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
        String id = Wire.firstOf(placement.jobId(), task.id());
        String user = Names.blankToNull(task.user());
        return Task.of(key(directory.source(), task.id()), id, Wire.firstOf(task.name(), id), task.kind())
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
