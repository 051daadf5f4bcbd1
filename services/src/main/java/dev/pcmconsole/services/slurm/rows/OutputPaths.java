package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.hostlist.Range;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a job writes. Before v0.0.43 Slurm gives only the pattern, or nothing for the default. */
final class OutputPaths {
    private static final Pattern PLACEHOLDER = Pattern.compile("%(\\d{0,2})([%AaNjux])");
    private static final int MOST_PADDING = 10;
    private static final int LONGEST_PATH = 4096;

    private final Fields job;
    private final long id;
    private final @Nullable ArrayPlace place;

    OutputPaths(Fields job, long id, @Nullable ArrayPlace place) {
        this.job = job;
        this.id = id;
        this.place = place;
    }

    /** Null for an interactive job, which writes to its terminal. */
    @Nullable
    String stdout() throws MalformedRecord {
        String path = path("stdout_expanded", "standard_output");
        if (path != null || !job.at("batch_flag").asBoolean()) {
            return path;
        }
        return resolve(place == null ? "slurm-%j.out" : "slurm-%A_%a.out");
    }

    /** Null if it goes with the output. */
    @Nullable
    String ownStderr() throws MalformedRecord {
        return path("stderr_expanded", "standard_error");
    }

    private @Nullable String path(String expandedField, String patternField) throws MalformedRecord {
        String expanded = job.text(expandedField);
        if (expanded != null && !waitingArray()) {
            return expanded;
        }
        String pattern = job.text(patternField);
        if (pattern == null) {
            return null;
        }
        // For an array's tasks that have not started, 24.11 fills the default path in with its number for no index.
        boolean inArray = requireNonNullElse(job.number("array_job_id"), 0L) > 0;
        return resolve(inArray ? pattern.replace("_" + Fields.NO_VALUE + ".", "_%a.") : pattern);
    }

    private String resolve(String pattern) throws MalformedRecord {
        // A backslash anywhere turns the placeholders off.
        String path = pattern.contains("\\") ? pattern.replace("\\", "") : expand(pattern);
        String folder = job.text("current_working_directory");
        if (path.startsWith("/") || folder == null) {
            return path;
        }
        return folder.endsWith("/") ? folder + path : folder + "/" + path;
    }

    /** A placeholder whose value is not known yet stays as it is. */
    private String expand(String pattern) throws MalformedRecord {
        if (pattern.indexOf('%') < 0) {
            return pattern;
        }
        StringBuilder path = new StringBuilder();
        Matcher found = PLACEHOLDER.matcher(pattern);
        while (path.length() < LONGEST_PATH && found.find()) {
            int width = found.group(1).isEmpty() ? 0 : Math.min(MOST_PADDING, Integer.parseInt(found.group(1)));
            String value = value(found.group(2), width);
            found.appendReplacement(path, Matcher.quoteReplacement(value == null ? found.group() : value));
        }
        return found.appendTail(path).toString();
    }

    private @Nullable String value(String letter, int width) throws MalformedRecord {
        return switch (letter) {
            case "j" -> waitingArray() ? null : padded(id, width);
            case "A" -> padded(place == null ? id : place.arrayJob(), width);
            case "a" -> place == null ? null : padded(place.index(), width);
            case "u" -> job.text("user_name");
            case "x" -> job.text("name");
            case "N" -> job.text("batch_host");
            default -> "%";
        };
    }

    private boolean waitingArray() {
        return place != null && place.waiting() != null;
    }

    private static @Nullable String padded(@Nullable Long number, int width) {
        return number == null ? null : Range.padded(number.toString(), width);
    }
}
