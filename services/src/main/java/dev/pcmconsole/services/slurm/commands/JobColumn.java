package dev.pcmconsole.services.slurm.commands;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.services.http.Json;
import java.util.List;
import java.util.function.Function;

/** The columns that are asked of {@code squeue}, each with its field in Slurm's JSON. All exist since 21.08. */
enum JobColumn {
    ID("JobID", "job_id", SlurmText::number),
    NAME("Name", "name", TextNode::valueOf),
    ARRAY_JOB("ArrayJobID", "array_job_id", SlurmText::number),
    ARRAY_TASK("ArrayTaskID", "array_task_id", SlurmText::number),
    HET_JOB("HetJobID", "het_job_id", SlurmText::number),
    USER("UserName", "user_name", SlurmText::text),
    USER_ID("UserID", "user_id", SlurmText::number),
    ACCOUNT("Account", "account", SlurmText::text),
    QOS("QOS", "qos", SlurmText::text),
    PARTITION("Partition", "partition", SlurmText::text),
    RESERVATION("Reservation", "resv_name", SlurmText::text),
    STATE("State", "job_state", SlurmText::word),
    REASON("Reason", "state_reason", JobColumn::reason),
    PRIORITY("PriorityLong", "priority", SlurmText::number),
    DEPENDENCY("Dependency", "dependency", SlurmText::word),
    RESTARTS("RestartCnt", "restart_cnt", SlurmText::number),
    EXIT("exit_code", "exit_code", JobColumn::waitStatus),
    SUBMITTED("SubmitTime", "submit_time", SlurmText::number),
    START("StartTime", "start_time", SlurmText::number),
    END("EndTime", "end_time", SlurmText::number),
    TIME_LIMIT("TimeLimit", "time_limit", SlurmText::minutes),
    TIME_USED("TimeUsed", "time_used", SlurmText::word),
    HOSTS("NodeList", "nodes", SlurmText::text),
    REQUIRED_HOSTS("ReqNodes", "required_nodes", SlurmText::text),
    NODES("NumNodes", "node_count", SlurmText::number),
    CPUS("NumCPUs", "cpus", SlurmText::number),
    TASKS("NumTasks", "tasks", SlurmText::number),
    SOCKETS("Sockets", "sockets_per_node", SlurmText::number),
    /** While the job waits, this is what it asks for. */
    TRES("tres-alloc", "tres_req_str", SlurmText::word),
    PER_JOB("tres-per-job", "tres_per_job", SlurmText::word),
    PER_NODE("tres-per-node", "tres_per_node", SlurmText::word),
    PER_TASK("tres-per-task", "tres_per_task", SlurmText::word),
    PER_SOCKET("tres-per-socket", "tres_per_socket", SlurmText::word),
    BATCH("BatchFlag", "batch_flag", flag -> BooleanNode.valueOf(!flag.equals("0"))),
    BATCH_HOST("BatchHost", "batch_host", SlurmText::word),
    COMMAND("Command", "command", SlurmText::text),
    FOLDER("WorkDir", "current_working_directory", SlurmText::text),
    STDOUT("STDOUT", "standard_output", SlurmText::word),
    STDERR("STDERR", "standard_error", SlurmText::word),
    COMMENT("Comment", "comment", SlurmText::text);

    static final List<JobColumn> ALL = List.of(values());

    private final String option;
    private final String field;

    @SuppressWarnings("ImmutableEnumChecker") // These functions keep no state.
    private final Function<String, JsonNode> reader;

    JobColumn(String option, String field, Function<String, JsonNode> reader) {
        this.option = option;
        this.field = field;
        this.reader = reader;
    }

    /** The value of {@code --Format}. Without the colon, squeue would cut each field at 20 characters. */
    static String format(String delimiter) {
        return ALL.stream().map(column -> column.option + ":" + delimiter).collect(joining(","));
    }

    String in(List<String> row) {
        return row.get(ordinal());
    }

    /** The job in the shape of Slurm's JSON. {@code now} is the site's clock just before squeue ran. */
    static ObjectNode record(List<String> row, long now) {
        ObjectNode job = Json.MAPPER.createObjectNode();
        for (JobColumn column : ALL) {
            SlurmText.put(job, column.field, column.reader.apply(column.in(row)));
        }
        if (job.path(ARRAY_TASK.field).isTextual()) {
            job.set("array_task_string", job.remove(ARRAY_TASK.field));
        }
        if (!HOSTS.in(row).isEmpty() && job.has(TRES.field)) {
            job.set("tres_alloc_str", job.get(TRES.field));
        }
        dropDefaultPaths(job, row);
        putSuspension(job, row, now);
        return job;
    }

    /** squeue makes up a path for a job that names none. Before 24.05 it is the wrong one for a task of an array. */
    private static void dropDefaultPaths(ObjectNode job, List<String> row) {
        String stem = FOLDER.in(row) + "/slurm-";
        boolean inArray = job.has(ARRAY_TASK.field) || job.has("array_task_string");
        for (JobColumn path : List.of(STDOUT, STDERR)) {
            if (path.in(row).equals(stem + ID.in(row) + ".out")
                    || (!inArray && path == STDOUT && path.in(row).equals(stem + "%j.out"))) {
                job.remove(path.field);
            }
        }
    }

    /** squeue tells of a suspension only by a time used that is shorter than the time since the start. */
    private static void putSuspension(ObjectNode job, List<String> row, long now) {
        Long used = SlurmText.seconds(TIME_USED.in(row));
        Long start = SlurmText.whole(START.in(row));
        Long end = SlurmText.whole(END.in(row));
        if (used == null || start == null) {
            return;
        }
        long until = end == null ? now : Math.min(now, end);
        if (STATE.in(row).equals("SUSPENDED")) {
            job.put("pre_sus_time", used);
        } else if (until - used > start && !STATE.in(row).equals("PENDING")) {
            job.put("suspend_time", until - used);
        }
    }

    /** For these reasons squeue prints a sentence, where the JSON has the reason's name. */
    private static JsonNode reason(String text) {
        for (String name : List.of("ReqNodeNotAvail", "RaisedSignal")) {
            if (text.startsWith(name)) {
                return TextNode.valueOf(name);
            }
        }
        return TextNode.valueOf(text.startsWith("Nodes required for job are DOWN") ? "Resources" : text);
    }

    /** Older releases print the wait status, and newer ones {@code code:signal}. */
    private static JsonNode waitStatus(String text) {
        int colon = text.indexOf(':');
        if (colon < 0) {
            return SlurmText.number(text);
        }
        Long code = SlurmText.whole(text.substring(0, colon));
        Long signal = SlurmText.whole(text.substring(colon + 1));
        return code == null || signal == null ? MissingNode.getInstance() : LongNode.valueOf(code << 8 | signal);
    }
}
