package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.services.secret.Masking;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What {@code ps} says of the cards' processes: nvidia-smi knows neither their users nor their arguments. */
final class ProcessTable {
    static final ProcessTable EMPTY = new ProcessTable(Map.of());

    private static final int MOST_PROCESSES = 2000;
    private static final Pattern LINE = Pattern.compile("(?s) *(\\d{1,10}) +(\\S+) +(\\d{1,10}) +(\\S.*)");

    private record Entry(String user, String command, Instant started) {}

    private final Map<Long, Entry> entries;

    private ProcessTable(Map<Long, Entry> entries) {
        this.entries = entries;
    }

    /** Without a width, a long user name is cut. The age has the same form in every locale, which a date has not. */
    static List<String> command(Collection<Long> pids) {
        String list = pids.stream().limit(MOST_PROCESSES).map(String::valueOf).collect(Collectors.joining(","));
        return List.of("ps", "-ww", "-o", "pid=", "-o", "user:64=", "-o", "etimes=", "-o", "args=", "-p", list);
    }

    /** A line of another form is left out. */
    static ProcessTable parse(String output, Instant now) {
        Map<Long, Entry> entries = new HashMap<>();
        output.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> entries.put(
                        Long.valueOf(line.group(1)),
                        new Entry(
                                line.group(2),
                                Masking.commandLine(line.group(4)),
                                now.truncatedTo(ChronoUnit.SECONDS).minusSeconds(Long.parseLong(line.group(3))))));
        return new ProcessTable(entries);
    }

    /**
     * @param sameMachine whether both programs are known to have run on one machine. If not, the same number may be
     *     another process, so the program's name must agree too.
     */
    GpuProcess complete(GpuProcess process, boolean sameMachine) {
        Entry entry = process.pid() == null ? null : entries.get(process.pid());
        String name = process.command();
        return entry != null && (sameMachine || (name != null && entry.command().startsWith(name)))
                ? new GpuProcess(process.pid(), entry.user(), entry.command(), process.memoryBytes(), entry.started())
                : process;
    }
}
