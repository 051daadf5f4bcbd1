package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The body of a submit or of a change, in the shape of one API version. */
final class JobDescription {
    /** Slurm refuses an empty environment, and passes on no login environment. */
    private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** No route tells an account's home folder, so the script looks it up. It shares a line, to keep the line numbers. */
    private static final String FIND_HOME =
            "export HOME=\"${HOME:-$(PATH=/usr/bin:/bin; getent passwd \"$(id -u)\" | cut -d: -f6)}\"; ";

    private static final Pattern POSIX_SHELL = Pattern.compile("#!.*[/ ](ba|da|k|z)?sh\\b");
    private static final List<String> MEMORY = List.of("mem", "mem-per-cpu", "mem-per-gpu");

    private JobDescription() {}

    /** It throws if the script has an option that the API cannot carry. */
    static ObjectNode of(SubmitHpc order, int version, String comment, Optional<String> user) throws SourceException {
        Map<String, String> options = BatchOptions.of(order.script());
        if (order.memoryMiBPerNode() != null) {
            MEMORY.forEach(options::remove);
        }
        options.putAll(order.options());
        options.put("comment", comment);
        // sbatch also obeys the directives of PBS and LSF.
        if (options.remove("ignore-pbs") == null) {
            BatchOptions.header(order.script())
                    .filter(line -> line.matches("#(PBS|BSUB|SLURM)\\s.*"))
                    .forEach(line -> options.put(line.split("\\s", 2)[0], ""));
        }
        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode job = body.putObject("job");
        boolean hasHome = order.environment().containsKey("HOME");
        (version >= 41 ? job : body).put("script", hasHome ? order.script() : findingHome(order.script()));
        new RestOptions(job, version).putAll(options);
        Map<String, String> variables = new LinkedHashMap<>(order.environment());
        variables.putIfAbsent("PATH", DEFAULT_PATH);
        variables.putIfAbsent("SLURM_SUBMIT_DIR", options.getOrDefault("chdir", ""));
        user.ifPresent(name -> Stream.of("USER", "LOGNAME").forEach(key -> variables.putIfAbsent(key, name)));
        if (version == SlurmApi.OLDEST) {
            variables.forEach(job.putObject("environment")::put);
        } else {
            ArrayNode list = job.putArray("environment");
            variables.forEach((name, value) -> list.add(name + "=" + value));
        }
        return body;
    }

    static ObjectNode of(TaskActions.Change change, int version) throws SourceException {
        Map<String, String> options = new HashMap<>();
        Optional.ofNullable(change.minutes()).ifPresent(minutes -> options.put("time", minutes.toString()));
        Optional.ofNullable(change.queue()).ifPresent(queue -> options.put("partition", queue));
        Optional.ofNullable(change.qos()).ifPresent(qos -> options.put("qos", qos));
        ObjectNode job = Json.MAPPER.createObjectNode();
        new RestOptions(job, version).putAll(options);
        return job;
    }

    private static String findingHome(String script) {
        int firstCommand =
                BatchOptions.header(script).mapToInt(line -> line.length() + 1).sum();
        return POSIX_SHELL.matcher(script).lookingAt() && firstCommand < script.length() && !script.contains(FIND_HOME)
                ? script.substring(0, firstCommand) + FIND_HOME + script.substring(firstCommand)
                : script;
    }
}
