package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.task.Task;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the submit form starts with.
 *
 * @param copy it is filled in from a task, whose own script and environment no source tells
 */
record JobDraft(
        @Nullable String participant,
        String queue,
        String name,
        String account,
        String nodes,
        String cores,
        String gpus,
        String time,
        String folder,
        String script,
        boolean copy) {

    static JobDraft blank(@Nullable String participant, String queue) {
        return new JobDraft(participant, queue, "", "", "1", "1", "0", "1h", "", "", false);
    }

    static JobDraft copyOf(Task task) {
        Demand demand = Demand.of(task);
        ParticipantRef place = task.participant();
        String command = requireNonNullElse(task.spec().command(), "");
        // Slurm without accounting has no accounts, and the task's tenant is then only its user's name or its
        // participant's tenant.
        boolean hasAccount = !task.tenantInferred() && !Objects.equals(task.tenant(), task.user());
        return new JobDraft(
                place == null ? null : place.key(),
                task.queues().stream().findFirst().orElse(""),
                task.name(),
                hasAccount ? requireNonNullElse(task.tenant(), "") : "",
                Long.toString(demand.nodes()),
                demand.cpusPerNode() == 0 ? "" : Long.toString(demand.cpusPerNode()),
                demand.gpus() == null ? "" : Long.toString(demand.gpusPerNode()),
                demand.seconds() == null ? "" : TypedFigures.clock(demand.seconds()),
                requireNonNullElse(task.spec().workDir(), ""),
                command,
                true);
    }
}
