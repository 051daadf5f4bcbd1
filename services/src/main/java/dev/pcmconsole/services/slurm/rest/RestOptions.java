package dev.pcmconsole.services.slurm.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.services.hostlist.Hostlist;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes sbatch's options into a job description. v0.0.38 has sbatch's own notation, and later versions the controller's. */
record RestOptions(ObjectNode job, int version) {
    /** Options whose value goes as it is, each with its field. */
    private static final Map<String, String> TEXTS = pairs("""
            account account, array array, chdir current_working_directory, comment comment, constraint constraints,
            dependency dependency, error standard_error, input standard_input, job-name name, licenses licenses,
            mail-user mail_user, mcs-label mcs_label, output standard_output, partition partition, prefer prefer,
            qos qos, reservation reservation, wckey wckey""");

    private static final Map<String, String> COUNTS = pairs("""
            cpus-per-task cpus_per_task, mincpus minimum_cpus_per_node, ntasks tasks, ntasks-per-core tasks_per_core,
            ntasks-per-node tasks_per_node, ntasks-per-socket tasks_per_socket, sockets-per-node sockets_per_node,
            threads-per-core threads_per_core""");

    private static final Map<String, String> CARDS = pairs(
            "gpus tres_per_job, gpus-per-node tres_per_node, gpus-per-socket tres_per_socket, gpus-per-task tres_per_task");

    private static final Map<String, String> MAIL_TYPES = pairs("""
            ALL BEGIN+END+FAIL+REQUEUE+STAGE_OUT+INVALID_DEPENDENCY, BEGIN BEGIN, END END, FAIL FAIL, REQUEUE REQUEUE,
            STAGE_OUT STAGE_OUT, ARRAY_TASKS ARRAY_TASKS, INVALID_DEPEND INVALID_DEPENDENCY, TIME_LIMIT TIME=100%,
            TIME_LIMIT_90 TIME=90%, TIME_LIMIT_80 TIME=80%, TIME_LIMIT_50 TIME=50%""");

    private static final Pattern SIGNAL = Pattern.compile("(B:)?(\\w{1,12})(?:@(\\d{1,4}))?");

    /** Slurm keeps most counts in 16 bits, and would wrap a larger number around. */
    private static final long MOST = 65_533;

    /** Throws with the names of all that cannot be written. */
    void putAll(Map<String, String> options) throws SourceException {
        List<String> refused = new ArrayList<>();
        options.forEach((name, value) -> {
            if (!put(name, value)) {
                refused.add((name.matches("[a-z].+") ? "--" : "") + name + (value.isEmpty() ? "" : "=" + value));
            }
        });
        if (!refused.isEmpty()) {
            throw SourceException.error(
                    Message.of("slurmwrite.cannotTranslate", Masking.excerpt(String.join(", ", refused))));
        }
        // Without a node count, Slurm takes no notice of the tasks per node.
        if (job.has("tasks_per_node") && !job.has("nodes") && !job.has("tasks")) {
            putNodes("1");
        }
    }

    private boolean put(String name, String value) {
        String field = TEXTS.get(name);
        if (field != null) {
            return text(field, value);
        }
        field = COUNTS.get(name);
        if (field != null) {
            return count(field, value, name.equals("ntasks") ? Integer.MAX_VALUE : MOST);
        }
        field = CARDS.get(name);
        if (field != null) {
            return oldest() ? text(name.replace('-', '_'), value) : resources(field, "gpu:", value);
        }
        return switch (name) {
            case "time" -> time("time_limit", value);
            case "time-min" -> time("time_minimum", value);
            case "nodes" -> putNodes(value);
            case "mem" -> number("memory_per_node", BatchOptions.mebibytes(value));
            case "mem-per-cpu" -> number("memory_per_cpu", BatchOptions.mebibytes(value));
            case "mem-per-gpu" -> perCard("memory", BatchOptions.mebibytes(value));
            case "cpus-per-gpu" -> perCard("cpus", value.matches("\\d{1,4}") ? Long.valueOf(value) : null);
            case "gres" -> oldest() ? text("gres", value) : resources("tres_per_node", "", value);
            case "nodelist" -> !oldest() && list("required_nodes", Hostlist.expand(value, (int) MOST));
            case "exclude" -> !oldest() && list("excluded_nodes", Hostlist.expand(value, (int) MOST));
            case "hold" -> value.isEmpty() && flag("hold", true);
            case "requeue" -> flag("requeue", true);
            case "no-requeue" -> oldest() ? flag("no_requeue", true) : flag("requeue", false);
            case "exclusive" ->
                value.isEmpty() && (oldest() ? text("exclusive", "exclusive") : list("shared", List.of("none")));
            case "open-mode" ->
                value.matches("append|truncate") && words("open_mode", value, List.of(value.toUpperCase(Locale.ROOT)));
            case "mail-type" -> mailTypes(value.toUpperCase(Locale.ROOT));
            case "signal" -> !oldest() && signal(value);
            // The job gets the order's variables in either case, since there is no shell whose own could be exported.
            case "export" -> value.matches("(?i)all|none");
            case "parsable", "quiet", "verbose" -> true;
            default -> false;
        };
    }

    private boolean oldest() {
        return version == SlurmApi.OLDEST;
    }

    /** v0.0.38 documents a list of two numbers, and takes no notice of one. */
    private boolean putNodes(String range) {
        return range.matches("\\d{1,6}(-\\d{1,6})?") && text("nodes", range);
    }

    private boolean time(String field, String value) {
        if (!value.matches("(?i)0|-1|unlimited|infinite")) {
            return number(field, BatchOptions.minutes(value));
        }
        if (oldest()) {
            return text(field, "UNLIMITED");
        }
        job.putObject(field).put("set", false).put("infinite", true);
        return true;
    }

    private boolean perCard(String what, @Nullable Long amount) {
        if (amount == null) {
            return false;
        }
        return oldest()
                ? text(what + "_per_gpu", amount.toString())
                : resources(what + "_per_tres", "gpu:", amount.toString());
    }

    private boolean resources(String field, String kind, String value) {
        String prefix = (version == 39 ? "gres:" : "gres/") + kind;
        String before = job.has(field) ? job.path(field).asText() + "," : "";
        return value.matches("[\\w:.,=+-]+") && text(field, before + prefix + value.replace(",", "," + prefix));
    }

    private boolean mailTypes(String value) {
        List<String> types = List.of(value.split(",", -1));
        return value.equals("NONE")
                || (MAIL_TYPES.keySet().containsAll(types)
                        && words(
                                "mail_type",
                                value,
                                types.stream()
                                        .flatMap(type -> Stream.of(MAIL_TYPES
                                                .getOrDefault(type, "")
                                                .split("\\+")))
                                        .distinct()
                                        .toList()));
    }

    private boolean signal(String value) {
        Matcher signal = SIGNAL.matcher(value);
        return signal.matches()
                && (signal.group(1) == null || list("kill_warning_flags", List.of("BATCH_JOB")))
                && text("kill_warning_signal", signal.group(2))
                && number("kill_warning_delay", Long.valueOf(requireNonNullElse(signal.group(3), "60")));
    }

    private boolean words(String field, String asTyped, List<String> asList) {
        return oldest() ? text(field, asTyped) : list(field, asList);
    }

    private boolean count(String field, String value, long most) {
        boolean valid = value.matches("\\d{1,10}") && Long.parseLong(value) <= most;
        if (valid) {
            job.put(field, Long.parseLong(value));
        }
        return valid;
    }

    /** After v0.0.38, such a number is wrapped. */
    private boolean number(String field, @Nullable Long value) {
        if (value != null && oldest()) {
            job.put(field, value);
        } else if (value != null) {
            job.putObject(field).put("set", true).put("infinite", false).put("number", value);
        }
        return value != null;
    }

    private boolean text(String field, String value) {
        job.put(field, value);
        return !value.isEmpty();
    }

    private boolean flag(String field, boolean value) {
        job.put(field, value);
        return true;
    }

    private boolean list(String field, List<String> values) {
        values.forEach(job.putArray(field)::add);
        return !values.isEmpty();
    }

    private static Map<String, String> pairs(String table) {
        return Stream.of(table.split(",\\s+", -1))
                .map(pair -> pair.split(" ", 2))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    }
}
