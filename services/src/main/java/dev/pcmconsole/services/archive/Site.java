package dev.pcmconsole.services.archive;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.ReportMasker;
import dev.pcmconsole.services.source.Accounting;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** A participant whose source may have accounting. */
record Site(String source, ParticipantRef place, Accounting accounting, TenantAliases aliases, Redactor redactor) {
    /** Its tasks as the merge would give them: masked, and under the names that the fleet knows. */
    List<Task> settled(List<Task> tasks) {
        return new ReportMasker(redactor)
                .mask(Report.at(Instant.EPOCH).tasks(tasks).build()).tasks().stream()
                        .map(this::placed)
                        .toList();
    }

    TaskRun settled(TaskRun run) {
        return new TaskRun(
                settled(List.of(run.task())).get(0),
                run.steps().stream()
                        .map(step -> new TaskRun.Step(
                                step.id(),
                                redactor.rowText(step.name()),
                                step.state(),
                                step.exitCode(),
                                step.exitSignal(),
                                step.elapsedSeconds(),
                                step.measured()))
                        .toList());
    }

    private Task placed(Task task) {
        String tenant = task.tenant() == null ? null : aliases.resolve(source, task.tenant());
        return place.equals(task.participant()) && Objects.equals(tenant, task.tenant())
                ? task
                : TaskBuilder.builder(task).participant(place).tenant(tenant).build();
    }
}
