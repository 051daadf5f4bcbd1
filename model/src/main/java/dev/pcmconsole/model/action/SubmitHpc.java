package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Submits a batch job. Its target is a participant. A null field takes the scheduler's default. */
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
        String script)
        implements Action {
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
                        fact("gpusPerNode", gpusPerNode),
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
