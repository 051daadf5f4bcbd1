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
record Draft(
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

    static Draft blank(@Nullable String participant, String queue) {
        return new Draft(participant, queue, "", "", "1", "1", "0", "1h", "", "", false);
    }

    static Draft copyOf(Task task) {
        Demand demand = Demand.of(task);
        ParticipantRef place = task.participant();
        String command = requireNonNullElse(task.spec().command(), "");
        // Without an account, a task's tenant is its user or its participant's.
        boolean hasAccount = !task.tenantInferred() && !Objects.equals(task.tenant(), task.user());
        return new Draft(
                place == null ? null : place.key(),
                task.queues().stream().findFirst().orElse(""),
                task.name(),
                hasAccount ? requireNonNullElse(task.tenant(), "") : "",
                Long.toString(demand.nodes()),
                demand.cpusPerNode() == 0 ? "" : Long.toString(demand.cpusPerNode()),
                demand.gpus() == null ? "" : Long.toString(demand.gpusPerNode()),
                demand.seconds() == null ? "" : Typed.clock(demand.seconds()),
                requireNonNullElse(task.spec().workDir(), ""),
                command,
                true);
    }
}
