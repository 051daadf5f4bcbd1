package dev.pcmconsole.app.view.tasks;

import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One condition of a Slurm job's dependency.
 *
 * @param type such as {@code afterok}; for what is not understood, the whole text
 * @param job {@code 4}, {@code 6_2} or {@code 6_*}; empty for {@code singleton}
 * @param minutes how long after the condition is met, or empty
 * @param state such as {@code unfulfilled} or {@code failed}, or empty
 */
record Dependency(String type, String job, String minutes, String state) {
    private static final Pattern CONDITION = Pattern.compile("([a-z]++)(?::([\\d_*+:]++))?(?:\\(([a-z]++)\\))?");
    private static final Pattern JOB = Pattern.compile("(\\d++(?:_(?:\\d++|\\*))?)(?:\\+(\\d++))?");

    /** Conditions are joined by commas if all must hold, and by question marks if one is enough. */
    static List<Dependency> parse(String text) {
        return Stream.of(text.split("[,?]", -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .flatMap(Dependency::parseCondition)
                .toList();
    }

    static boolean oneIsEnough(String text) {
        return text.contains("?");
    }

    boolean onWholeArray() {
        return job.endsWith("_*");
    }

    /** Whether a row of the same scheduler is its job, or a part of its array. */
    boolean names(Task task) {
        String arrayId = task.arrayId();
        if (onWholeArray()) {
            return arrayId != null && arrayId.regionMatches(0, job, 0, job.length() - 1);
        }
        return job.equals(task.jobId()) || JobArrays.standsFor(task, job);
    }

    private static Stream<Dependency> parseCondition(String text) {
        Matcher condition = CONDITION.matcher(text);
        if (!condition.matches()) {
            return Stream.of(new Dependency(text, "", "", ""));
        }
        String type = condition.group(1);
        String state = Objects.toString(condition.group(3), "");
        if (condition.group(2) == null) {
            return Stream.of(new Dependency(type, "", "", state));
        }
        return Stream.of(condition.group(2).split(":", -1)).map(id -> {
            Matcher job = JOB.matcher(id);
            return job.matches()
                    ? new Dependency(type, job.group(1), Objects.toString(job.group(2), ""), state)
                    : new Dependency(type + ":" + id, "", "", state);
        });
    }
}
