package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Submits a batch job. Its target is a participant. A null field is left to the script's {@code #SBATCH} lines, and else to
 * the scheduler's default.
 *
 * @param array the indexes of an array's tasks, such as {@code 0-9%2}
 * @param dependency such as {@code afterok:41}
 */
@Buildable
public record SubmitHpc(
        String name,
        @Nullable String queue,
        @Nullable String account,
        @Nullable Long nodes,
        @Nullable Long coresPerNode,
        @Nullable Long gpusPerNode,
        @Nullable Duration timeLimit,
        String folder,
        Map<String, String> environment,
        String script,
        @Nullable Long memoryMiBPerNode,
        @Nullable String gpuModel,
        @Nullable String array,
        @Nullable String dependency,
        @Nullable String qos)
        implements Action {

    /** A job that states no memory, card model, array, dependency or QOS. */
    public SubmitHpc(
            String name,
            @Nullable String queue,
            @Nullable String account,
            @Nullable Long nodes,
            @Nullable Long coresPerNode,
            @Nullable Long gpusPerNode,
            @Nullable Duration timeLimit,
            String folder,
            Map<String, String> environment,
            String script) {
        this(
                name,
                queue,
                account,
                nodes,
                coresPerNode,
                gpusPerNode,
                timeLimit,
                folder,
                environment,
                script,
                null,
                null,
                null,
                null,
                null);
    }

    /** What it states, as sbatch's options by their long names. They beat the script's own. */
    public Map<String, String> options() {
        String cards = gpusPerNode == null || gpusPerNode == 0
                ? null
                : "gpu:" + (gpuModel == null ? "" : gpuModel + ":") + gpusPerNode;
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        options.put("job-name", Names.blankToNull(name));
        options.put("chdir", Names.blankToNull(folder));
        options.put("partition", queue);
        options.put("account", account);
        options.put("qos", qos);
        options.put("nodes", nodes);
        options.put("ntasks-per-node", coresPerNode);
        options.put("gres", cards);
        options.put("mem", memoryMiBPerNode == null ? null : memoryMiBPerNode + "M");
        options.put("time", timeLimit == null ? null : (timeLimit.toSeconds() + 59) / 60);
        options.put("array", array);
        options.put("dependency", dependency);
        Map<String, String> stated = new LinkedHashMap<>();
        options.forEach(
                (option, value) -> Optional.ofNullable(value).ifPresent(known -> stated.put(option, known.toString())));
        return stated;
    }

    @Override
    public String id() {
        return "task.submitHpc";
    }

    @Override
    public Message title() {
        return Message.of("action.task.submitHpc");
    }

    @Override
    public List<Fact> details() {
        return Stream.of(
                        fact("name", name),
                        fact("queue", queue),
                        fact("account", account),
                        fact("nodes", nodes),
                        fact("coresPerNode", coresPerNode),
                        fact("memoryMiBPerNode", memoryMiBPerNode),
                        fact("gpusPerNode", gpusPerNode),
                        fact("gpuModel", gpuModel),
                        fact("qos", qos),
                        fact("array", array),
                        fact("dependency", dependency),
                        fact("timeLimitSeconds", timeLimit == null ? null : timeLimit.toSeconds()),
                        fact("folder", folder),
                        fact("variables", Names.blankToNull(String.join(", ", environment.keySet()))),
                        fact("scriptLines", script.lines().count()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** It leaves out the script and the variables' values, which may hold secrets. */
    @Override
    public String toString() {
        return "SubmitHpc" + details();
    }

    private static Optional<Fact> fact(String name, @Nullable Object value) {
        return Optional.ofNullable(value).map(known -> new Fact(name, known.toString()));
    }
}
