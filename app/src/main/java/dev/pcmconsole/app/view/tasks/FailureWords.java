package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why a task failed, from its scheduler's state, exit code and signal. */
record FailureWords(Task task, Texts texts) {
    /** Those whose numbers are the same on every Unix. */
    private static final Map<Long, String> SIGNALS = Map.of(
            1L, "SIGHUP", 2L, "SIGINT", 4L, "SIGILL", 6L, "SIGABRT", 8L, "SIGFPE", 9L, "SIGKILL", 11L, "SIGSEGV", 13L,
            "SIGPIPE", 15L, "SIGTERM");

    private static final long NOT_FOUND = 127;

    void addTo(DetailBuilder detail) {
        String reason = task.reason() == null ? "" : texts.get("tasks.reason", task.reason());
        Optional<String> cause = endedByScheduler().or(this::endedByItself);
        detail.callout(
                texts.get("tasks.whyFailed"),
                cause.orElseGet(() -> reason.isEmpty() ? texts.get("tasks.failed.noReason") : reason),
                cause.isPresent() ? reason : "");
    }

    /** Its exit code or signal then only tells how the scheduler stopped it. */
    private Optional<String> endedByScheduler() {
        if ("JobLaunchFailure".equals(task.reason())) {
            return Optional.of(texts.get("tasks.failed.launch"));
        }
        return Stream.of(Objects.toString(task.rawState(), "").split("\\+", -1))
                .flatMap(word -> Stream.ofNullable(sentenceFor(word)))
                .findFirst();
    }

    private @Nullable String sentenceFor(String state) {
        return switch (state) {
            case "TIMEOUT" -> texts.get("tasks.failed.timeout");
            case "OUT_OF_MEMORY" -> texts.get("tasks.failed.memory");
            case "NODE_FAIL" -> texts.get("tasks.failed.node");
            case "BOOT_FAIL" -> texts.get("tasks.failed.launch");
            case "PREEMPTED" -> texts.get("tasks.failed.preempted");
            case "DEADLINE" -> texts.get("tasks.failed.deadline");
            default -> null;
        };
    }

    private Optional<String> endedByItself() {
        Long signal = task.exitSignal();
        Long code = task.exitCode();
        if (signal != null) {
            return Optional.of(texts.get(
                    "tasks.failed.signal",
                    SIGNALS.containsKey(signal) ? signal + " (" + SIGNALS.get(signal) + ")" : signal.toString()));
        }
        if (code == null || code == 0) {
            return Optional.empty();
        }
        return Optional.of(
                code == NOT_FOUND
                        ? texts.get("tasks.failed.notFound")
                        : texts.get("tasks.failed.code", code.toString()));
    }
}
