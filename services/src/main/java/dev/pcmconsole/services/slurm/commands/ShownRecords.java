package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what {@code scontrol show} prints of nodes, partitions and reservations. sinfo costs the controller the same, and tells neither
 * a node's system nor what is reserved for it. Only administrators write these records, unlike those of jobs.
 */
final class ShownRecords {
    /** These values hold spaces, and have a line to themselves. */
    private static final Pattern WHOLE_LINE = Pattern.compile(" {3}(OS|Reason|Comment|Extra)=(.*)", Pattern.DOTALL);

    /** It may hold spaces. */
    private static final Pattern RESERVATION_NAME = Pattern.compile("ReservationName=(.*)(?= StartTime=)");

    private static final Pattern SIGNED_REASON = Pattern.compile("(.*) \\[[^\\[@]*@(\\d{1,18})]", Pattern.DOTALL);
    private static final String REASON_INDENT = " ".repeat(10);
    private static final int MOST_KEYS = 200;
    private static final int LONGEST_REASON = 1 << 16;

    /** Keys and values of one record. Those that are taken get their JSON name, and the rest keep their own. */
    private final Map<String, String> values = new LinkedHashMap<>();

    private final ObjectNode record = Json.MAPPER.createObjectNode();
    private final StringBuilder restOfReason = new StringBuilder();

    private ShownRecords() {}

    static Expected expected(RecordKind kind) {
        return Expected.of(
                switch (kind) {
                    case NODE ->
                        "NodeName State CPUTot CPUAlloc RealMemory AllocMem Gres CfgTRES ThreadsPerCore TmpDisk CPULoad Partitions? Reason? OS? Arch? CPUEfctv? CoreSpecCount? MemSpecLimit? GresUsed?";
                    case RESERVATION ->
                        "ReservationName StartTime EndTime Nodes NodeCnt PartitionName Flags TRES Users Accounts";
                    default ->
                        "PartitionName State Nodes TotalNodes TotalCPUs MaxTime MinNodes MaxNodes MaxCPUsPerNode QoS";
                });
    }

    static void read(BufferedReader lines, RecordSink sink, RecordCount count) throws IOException, SourceException {
        String opening = switch (sink.kind()) {
            case NODE -> "NodeName=";
            case RESERVATION -> "ReservationName=";
            default -> "PartitionName=";
        };
        ShownRecords current = null;
        String stray = "";
        boolean afterBlank = true;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(opening) && (afterBlank || current == null)) {
                if (current != null) {
                    current.giveTo(sink);
                }
                count.add();
                current = new ShownRecords();
            }
            if (current != null) {
                current.add(line);
            } else if (!line.isBlank()) {
                stray = line;
            }
            afterBlank = line.isBlank();
        }
        if (current != null) {
            current.giveTo(sink);
        } else if (!stray.isEmpty() && !stray.startsWith("No ") && !stray.endsWith(" not found")) {
            throw SourceException.error(Message.of("slurmcommand.otherFormat", Masking.excerpt(stray)));
        }
    }

    private void add(String line) {
        Matcher whole = WHOLE_LINE.matcher(line);
        Matcher reservation = RESERVATION_NAME.matcher(line);
        if (line.startsWith(REASON_INDENT) && values.containsKey("Reason")) {
            if (restOfReason.length() < LONGEST_REASON) {
                restOfReason.append('\n').append(line, REASON_INDENT.length(), line.length());
            }
        } else if (reservation.lookingAt()) {
            values.putIfAbsent("ReservationName", reservation.group(1));
            add(line.substring(reservation.end()));
        } else if (whole.matches()) {
            values.putIfAbsent(whole.group(1), whole.group(2).stripTrailing());
        } else {
            for (String pair : line.split(" ", -1)) {
                int equals = pair.indexOf('=');
                if (equals > 0 && values.size() < MOST_KEYS) {
                    values.putIfAbsent(pair.substring(0, equals), pair.substring(equals + 1));
                }
            }
        }
    }

    private void giveTo(RecordSink sink) {
        switch (sink.kind()) {
            case NODE -> takeNode();
            case RESERVATION -> takeReservation();
            default -> takePartition();
        }
        values.forEach((key, value) -> {
            if (sink.wants(key)) {
                SlurmText.put(record, key, SlurmText.word(value));
            }
        });
        sink.take(record);
    }

    private void takeNode() {
        take("NodeName", "name", SlurmText::text);
        take("State", "state", words -> list(words, "\\+"));
        takeReason();
        take("Partitions", "partitions", names -> list(names, ","));
        take("OS", "operating_system", SlurmText::word);
        take("Arch", "architecture", SlurmText::word);
        take("CPUTot", "cpus", SlurmText::number);
        take("CPUAlloc", "alloc_cpus", SlurmText::number);
        take("CPUEfctv", "effective_cpus", SlurmText::number);
        take("CoreSpecCount", "specialized_cores", SlurmText::number);
        take("ThreadsPerCore", "threads", SlurmText::number);
        // The load has two decimals, and the JSON counts hundredths.
        take("CPULoad", "cpu_load", load -> SlurmText.number(load.replace(".", "")));
        take("RealMemory", "real_memory", SlurmText::number);
        take("AllocMem", "alloc_memory", SlurmText::number);
        take("MemSpecLimit", "specialized_memory", SlurmText::number);
        take("TmpDisk", "temporary_disk", SlurmText::number);
        take("CfgTRES", "tres", SlurmText::word);
        take("GresUsed", "gres_used", SlurmText::word);
        take("Gres", "gres", gres -> record.textNode(gres.equals("(null)") ? "" : gres));
    }

    /** The reason's first line ends with who set it and when. */
    private void takeReason() {
        String first = values.remove("Reason");
        if (first != null) {
            Matcher signed = SIGNED_REASON.matcher(first);
            record.put("reason", (signed.matches() ? signed.group(1) : first) + restOfReason);
            if (signed.matches()) {
                record.put("reason_changed_at", Long.parseLong(signed.group(2)));
            }
        }
    }

    private void takePartition() {
        take("PartitionName", "name", SlurmText::text);
        take("State", "state", SlurmText::word);
        take("Nodes", "nodes", SlurmText::text);
        take("TotalNodes", "total_nodes", SlurmText::number);
        take("TotalCPUs", "total_cpus", SlurmText::number);
        take("MaxTime", "max_time_limit", SlurmText::minutes);
        take("MinNodes", "min nodes per job", SlurmText::number);
        take("MaxNodes", "maximum_nodes_per_job", SlurmText::number);
        take("MaxCPUsPerNode", "maximum_cpus_per_node", SlurmText::number);
        take("QoS", "qos", SlurmText::word);
    }

    private void takeReservation() {
        take("ReservationName", "name", SlurmText::text);
        take("StartTime", "start_time", SlurmText::number);
        take("EndTime", "end_time", SlurmText::number);
        take("Nodes", "node_list", SlurmText::text);
        take("NodeCnt", "node_count", SlurmText::number);
        take("PartitionName", "partition", SlurmText::text);
        take("Flags", "flags", flags -> list(flags, ","));
        take("TRES", "tres", SlurmText::word);
        take("Users", "users", SlurmText::text);
        take("Accounts", "accounts", SlurmText::text);
    }

    private void take(String key, String field, Function<String, JsonNode> reader) {
        String value = values.remove(key);
        if (value != null) {
            SlurmText.put(record, field, reader.apply(value));
        }
    }

    private static JsonNode list(String text, String separator) {
        return Json.MAPPER
                .createArrayNode()
                .addAll(Arrays.stream(text.split(separator, -1))
                        .map(SlurmText::text)
                        .filter(JsonNode::isTextual)
                        .toList());
    }
}
