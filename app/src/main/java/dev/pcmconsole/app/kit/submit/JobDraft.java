package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.task.Task;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the submit form starts with.
 *
 * @param fields the text of each field, by its key
 */
record JobDraft(@Nullable String participant, String queue, Map<String, String> fields, String script, Basis basis) {
    enum Basis {
        BLANK,
        /** A task whose script no source tells, so its command stands in. */
        COMMAND,
        /** A task and its script. */
        SCRIPT
    }

    static JobDraft blank(@Nullable String participant, String queue) {
        Map<String, String> smallest =
                Map.of("submit.nodes", "1", "submit.cores", "1", "submit.gpus", "0", "submit.time", "1h");
        return new JobDraft(participant, queue, smallest, "", Basis.BLANK);
    }

    /** The copy of an array's task is that one task, since its script may read its index. */
    static JobDraft copyOf(Task task, Optional<String> script) {
        Demand demand = Demand.of(task);
        ParticipantRef place = task.participant();
        // Slurm without accounting has no accounts, and the task's tenant is then only its user's name or its
        // participant's tenant.
        boolean hasAccount = !task.tenantInferred() && !Objects.equals(task.tenant(), task.user());
        long mebibytes = (requireNonNullElse(demand.memoryBytes(), 0L) >> 20) / demand.nodes();
        String model = requireNonNullElse(demand.gpuModel(), "");
        Map<String, String> fields = Map.ofEntries(
                Map.entry("submit.name", task.name()),
                Map.entry("submit.folder", requireNonNullElse(task.spec().workDir(), "")),
                Map.entry("submit.account", hasAccount ? requireNonNullElse(task.tenant(), "") : ""),
                Map.entry("submit.qos", requireNonNullElse(task.qos(), "")),
                Map.entry("submit.array", requireNonNullElse(task.arrayId(), "").replaceAll("^\\d+_\\[?|]$", "")),
                Map.entry("submit.nodes", Long.toString(demand.nodes())),
                Map.entry("submit.cores", demand.cpusPerNode() == 0 ? "" : Long.toString(demand.cpusPerNode())),
                Map.entry(
                        "submit.memory",
                        mebibytes == 0 ? "" : mebibytes % 1024 == 0 ? mebibytes / 1024 + "G" : mebibytes + "M"),
                Map.entry("submit.gpus", demand.gpus() == null ? "" : Long.toString(demand.gpusPerNode())),
                Map.entry("submit.model", demand.gpusPerNode() > 0 && !model.contains(",") ? model : ""),
                Map.entry("submit.time", demand.seconds() == null ? "" : TypedFigures.clock(demand.seconds())));
        return new JobDraft(
                place == null ? null : place.key(),
                task.queues().stream().findFirst().orElse(""),
                fields,
                script.orElse(requireNonNullElse(task.spec().command(), "")),
                script.isPresent() ? Basis.SCRIPT : Basis.COMMAND);
    }

    boolean copy() {
        return basis != Basis.BLANK;
    }
}
