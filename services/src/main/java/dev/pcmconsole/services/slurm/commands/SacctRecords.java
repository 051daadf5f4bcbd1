package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns sacct's rows into the shape of slurmdbd's JSON. The rows of a job's steps follow its own. */
final class SacctRecords {
    private static final List<String> COLUMNS = List.of(("JobIDRaw JobID User Account Partition QOS State ExitCode"
                    + " Submit Start End ElapsedRaw TimelimitRaw AllocTRES ReqTRES NodeList TotalCPU TRESUsageInTot"
                    + " Reservation WorkDir JobName")
            .split(" "));
    private static final Pattern ARRAY = Pattern.compile("(\\d{1,18})_(?:(\\d{1,18})|\\[(.*)])");
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,6})?)([KMGTP]?)");
    private static final Pattern CPU_TIME = Pattern.compile("([\\d:-]+)(?:\\.(\\d{3}))?");
    private static final long MEBIBYTE = 1 << 20;

    private final List<String> columns;
    private final RecordSink sink;
    private @Nullable ObjectNode job;
    private List<String> row = List.of();

    SacctRecords(boolean withOutputPaths, RecordSink sink) {
        this.sink = sink;
        columns = withOutputPaths
                ? Stream.concat(COLUMNS.stream(), Stream.of("StdOut", "StdErr")).toList()
                : COLUMNS;
    }

    List<String> columns() {
        return columns;
    }

    void take(List<String> next) {
        row = next;
        String[] id = cell("JobIDRaw").split("\\.", 2);
        if (id.length == 1) {
            finish();
            job = job();
        } else if (job != null && job.path("job_id").asText().equals(id[0])) {
            job.withArrayProperty("steps").add(step(id[1]));
        }
    }

    /** Hands over the last job, which no further step will follow. */
    void finish() {
        if (job != null) {
            sink.take(job);
            job = null;
        }
    }

    private ObjectNode job() {
        ObjectNode record = Json.MAPPER.createObjectNode();
        SlurmText.put(record, "job_id", SlurmText.number(cell("JobIDRaw")));
        record.put("name", cell("JobName"))
                .put("user", cell("User"))
                .put("account", cell("Account"))
                .put("partition", cell("Partition"))
                .put("qos", cell("QOS"))
                .put("nodes", cell("NodeList"))
                .put("working_directory", cell("WorkDir"))
                .put("stdout", cell("StdOut"))
                .put("stderr", cell("StdErr"));
        record.putObject("reservation").put("name", cell("Reservation"));
        record.putObject("state").put("current", state());
        record.set("exit_code", exit());
        ObjectNode time = record.putObject("time");
        SlurmText.put(time, "submission", SlurmText.number(cell("Submit")));
        SlurmText.put(time, "start", SlurmText.number(cell("Start")));
        SlurmText.put(time, "end", SlurmText.number(cell("End")));
        SlurmText.put(time, "elapsed", SlurmText.number(cell("ElapsedRaw")));
        SlurmText.put(time, "limit", SlurmText.number(cell("TimelimitRaw")));
        ObjectNode tres = record.putObject("tres");
        tres.set("allocated", tres(cell("AllocTRES"), MEBIBYTE));
        tres.set("requested", tres(cell("ReqTRES"), MEBIBYTE));
        Matcher array = ARRAY.matcher(cell("JobID"));
        if (array.matches()) {
            record.putObject("array")
                    .put("job_id", Long.parseLong(array.group(1)))
                    .put("task_id", array.group(2) == null ? null : Long.valueOf(array.group(2)))
                    .put("task", array.group(3));
        }
        return record;
    }

    private ObjectNode step(String id) {
        ObjectNode step = Json.MAPPER.createObjectNode().put("state", state());
        step.putObject("step").put("id", id).put("name", cell("JobName"));
        step.set("exit_code", exit());
        step.putObject("tres").putObject("requested").set("total", tres(cell("TRESUsageInTot"), 1));
        ObjectNode time = step.putObject("time");
        SlurmText.put(time, "elapsed", SlurmText.number(cell("ElapsedRaw")));
        Matcher cpu = CPU_TIME.matcher(cell("TotalCPU"));
        if (cpu.matches()) {
            time.putObject("total")
                    .put("seconds", SlurmText.seconds(cpu.group(1)))
                    .put("microseconds", cpu.group(2) == null ? 0 : 1000 * Long.parseLong(cpu.group(2)));
        }
        return step;
    }

    /** Without the uid in {@code CANCELLED by 1000}. */
    private String state() {
        return cell("State").split(" ", 2)[0];
    }

    /** The list in {@code status} is the mark of the versions whose exit codes are true. */
    private ObjectNode exit() {
        String[] parts = cell("ExitCode").split(":", 2);
        ObjectNode exit = Json.MAPPER.createObjectNode().put("return_code", SlurmText.whole(parts[0]));
        exit.putArray("status");
        exit.putObject("signal").put("id", parts.length == 2 ? SlurmText.whole(parts[1]) : null);
        return exit;
    }

    /** Memory is counted in units of that many bytes. */
    private static ArrayNode tres(String text, long memoryUnit) {
        ArrayNode entries = Json.MAPPER.createArrayNode();
        for (String item : text.split(",", -1)) {
            String[] pair = item.split("=", 2);
            Matcher amount = AMOUNT.matcher(pair.length == 2 ? pair[1] : "");
            if (amount.matches()) {
                String[] name = pair[0].split("/", 2);
                double scale = amount.group(2).isEmpty()
                        ? 1
                        : Math.pow(1024, "KMGTP".indexOf(amount.group(2)) + 1)
                                / (pair[0].equals("mem") ? memoryUnit : 1);
                entries.addObject()
                        .put("type", name[0])
                        .put("name", name.length == 2 ? name[1] : "")
                        .put("count", Math.round(Double.parseDouble(amount.group(1)) * scale));
            }
        }
        return entries;
    }

    private String cell(String column) {
        int index = columns.indexOf(column);
        return index < 0 ? "" : row.get(index);
    }
}
