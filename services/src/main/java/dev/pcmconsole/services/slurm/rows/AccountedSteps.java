package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.task.MeasuredUse;
import dev.pcmconsole.model.task.TaskRun;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of a job in slurmdbd, and what they used. The job's own figures of use are always 0. */
final class AccountedSteps {
    private static final long LAST_SIGNAL = 64;

    /** At most one of the two is known. */
    record Exit(@Nullable Long code, @Nullable Long signal) {}

    private AccountedSteps() {}

    static List<TaskRun.Step> of(Fields job) throws MalformedRecord {
        List<TaskRun.Step> steps = new ArrayList<>();
        for (JsonNode record : job.at("steps")) {
            Fields step = new Fields(record);
            String id = requireNonNullElse(step.text(step.either("/step/id/step_id", "/step/id")), "");
            String state = new JobState(step.words("state")).raw();
            Exit exit = exit(step, "COMPLETED".equals(state));
            // A site that gathers nothing writes zeros, and a step that ended between two samples has no memory.
            double cpu = step.at("/time/total/seconds").asDouble()
                    + step.at("/time/total/microseconds").asDouble() / 1e6;
            Long memory = count(step.at("/tres/requested/total"), "mem", "");
            steps.add(new TaskRun.Step(
                    id.substring(id.indexOf('.') + 1),
                    requireNonNullElse(step.text("/step/name"), ""),
                    state,
                    exit.code(),
                    exit.signal(),
                    step.number("/time/elapsed"),
                    new MeasuredUse(cpu > 0 ? cpu : null, memory == null || memory == 0 ? null : memory)));
        }
        return List.copyOf(steps);
    }

    /** As seff counts: the CPU time of all steps, and the memory of the largest. Null without steps. */
    static @Nullable MeasuredUse sum(List<TaskRun.Step> steps) {
        return steps.isEmpty()
                ? null
                : new MeasuredUse(
                        steps.stream()
                                .flatMap(step ->
                                        Stream.ofNullable(step.measured().cpuSeconds()))
                                .reduce(Double::sum)
                                .orElse(null),
                        steps.stream()
                                .flatMap(step ->
                                        Stream.ofNullable(step.measured().peakMemoryBytes()))
                                .reduce(Math::max)
                                .orElse(null));
    }

    /**
     * Before v0.0.40, where {@code status} is no list, every code reads 0. In any version, 0 says nothing of a run that
     * did not complete.
     */
    static Exit exit(Fields record, boolean completed) throws MalformedRecord {
        Long signal = record.shortNumber(record.either("/exit_code/signal/id", "/exit_code/signal/signal_id"));
        if (signal != null && signal > 0 && signal <= LAST_SIGNAL) {
            return new Exit(null, signal);
        }
        Long code = record.at("/exit_code/status").isArray() ? record.number("/exit_code/return_code") : null;
        return new Exit(code != null && code != 0 ? code : completed ? Long.valueOf(0) : null, null);
    }

    /** One entry of a TRES list. Its count may be bytes, and so larger than the sentinels of other numbers. */
    static @Nullable Long count(JsonNode tres, String type, String name) {
        for (JsonNode entry : tres) {
            JsonNode count = entry.path("count");
            if (entry.path("type").asText().equals(type)
                    && entry.path("name").asText("").equals(name)
                    && count.canConvertToLong()
                    && count.asLong() >= 0) {
                return count.asLong();
            }
        }
        return null;
    }
}
