package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.services.hostlist.Hostlist;
import dev.pcmconsole.services.http.RecordCount;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which cards the running jobs hold. squeue's text does not tell, and scontrol's does. There a job's name or comment can
 * imitate other lines, but never hide another job's own: an id that comes twice gets no cards, and nor does a job whose
 * lines name more hosts than it has.
 */
final class HeldCards {
    static final String SCRIPT = "scontrol --all --details show job | grep -a -E '^JobId=|^ +Nodes=.* GRES='";

    private static final Pattern JOB = Pattern.compile("JobId=(\\d+) ");
    private static final Pattern HOSTS = Pattern.compile(" +Nodes=(\\S+) CPU_IDs=\\S* Mem=\\S* GRES=(\\S*) *");
    private static final int MOST_HOSTS = 20_000;

    private HeldCards() {}

    /** Whether squeue's row is of a job that has its nodes and asked for cards or shares of them. */
    static boolean mayHold(List<String> row) {
        return !JobColumn.HOSTS.in(row).isEmpty()
                && List.of("RUNNING", "SUSPENDED", "CONFIGURING", "STOPPED").contains(JobColumn.STATE.in(row))
                && Stream.of(
                                JobColumn.TRES,
                                JobColumn.PER_JOB,
                                JobColumn.PER_NODE,
                                JobColumn.PER_TASK,
                                JobColumn.PER_SOCKET)
                        .map(column -> column.in(row))
                        .anyMatch(asked -> asked.contains("gpu") || asked.contains("shard") || asked.contains("mps"));
    }

    /** For each job id, an entry for each of its hosts, as in the JSON's {@code gres_detail}. */
    static Map<String, List<String>> parse(BufferedReader lines, RecordCount count) throws IOException {
        Map<String, List<String>> jobs = new HashMap<>();
        List<String> current = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Matcher job = JOB.matcher(line);
            Matcher hosts = HOSTS.matcher(line);
            if (job.lookingAt()) {
                count.add();
                current = new ArrayList<>();
                jobs.merge(job.group(1), current, (first, again) -> List.of());
            } else if (hosts.matches()) {
                int named = Hostlist.expand(hosts.group(1), MOST_HOSTS - current.size())
                        .size();
                current.addAll(Collections.nCopies(named, hosts.group(2)));
            }
        }
        return jobs;
    }

    /** The entries if they can be this job's own, else none. */
    static List<String> believed(List<String> row, List<String> entries) {
        boolean imitates = row.stream().anyMatch(field -> field.contains("JobId="));
        return !imitates
                        && entries.size()
                                == Hostlist.expand(JobColumn.HOSTS.in(row), MOST_HOSTS)
                                        .size()
                ? List.copyOf(entries)
                : List.of();
    }
}
