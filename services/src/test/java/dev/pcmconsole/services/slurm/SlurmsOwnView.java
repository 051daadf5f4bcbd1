package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.hostlist.Hostlist;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a report with what squeue and sinfo print. */
final class SlurmsOwnView {
    static final String SQUEUE_FORMAT = "%A|%i|%j|%u|%P|%T|%r|%M|%l|%D|%C|%m|%b|%N";
    static final String NODE_FORMAT = "NodeList:|,Partition:|,StateLong:|,CPUsState:|,Memory:|,AllocMem:|,"
            + "FreeMem:|,CPUsLoad:|,Disk:|,Gres:|,GresUsed:|,Reason:";
    static final String PARTITION_FORMAT = "%P|%a|%l|%L|%s|%F|%C|%N";

    private final Report report;

    SlurmsOwnView(Report report) {
        this.report = report;
    }

    /** A running job's time may differ by {@code slack}, the time between the two looks. */
    void assertJobs(String squeue, Duration slack) {
        List<String[]> lines = table(squeue);
        assertThat(report.tasks()).hasSameSizeAs(lines);
        for (String[] line : lines) {
            Task task = task(line[0]);
            // Since 24.11, squeue adds a description to the reason, as in "RaisedSignal:9(Killed)".
            line[6] = line[6].replaceFirst("^(RaisedSignal):.*", "$1");
            // squeue names a part of a heterogeneous job as "14+1", and the console by the part's own id.
            line[1] = line[1].contains("+") ? line[0] : line[1];
            // squeue prints no more than 31 characters of an id.
            String id = requireNonNullElse(task.arrayId(), task.id());
            assertThat(List.of(
                            id.substring(0, Math.min(id.length(), 31)),
                            task.name(),
                            task.user(),
                            task.queue(),
                            task.rawState(),
                            requireNonNullElse(task.reason(), "None")))
                    .isEqualTo(List.of(line).subList(1, 7));
            assertThat(task.elapsedAt(report.time()))
                    .isCloseTo(seconds(line[7]), within(task.state() == TaskState.RUNNING ? slack.toSeconds() : 0));
            assertThat(task.wallSeconds()).isEqualTo(limit(line[8]));
            assertThat(task.nodes() + "|" + task.cpus()).isEqualTo(line[9] + "|" + line[10]);
            assertThat(task.hosts()).isEqualTo(Hostlist.expand(line[13], 100));
        }
    }

    void assertNodes(String sinfo) {
        List<String[]> lines = table(sinfo);
        assertThat(report.nodes().stream()
                        .mapToInt(node -> node.queues().size())
                        .sum())
                .isEqualTo(lines.size());
        for (String[] line : lines) {
            Node node = named(report.nodes(), line[0]);
            assertThat(node.queues()).contains(line[1].replace("*", ""));
            // Once the scheduler plans to use a node, later releases print "mixed-", or "planned" for an idle one.
            assertThat(Names.of(node.state()))
                    .isEqualTo(line[2].replaceAll("[*-]", "").replace("planned", "idle"));
            assertThat(asSinfo(node.cpus())).isEqualTo(line[3]);
            assertThat(node.memory().total() >> 20).hasToString(line[4]);
            if (node.state() == NodeState.IDLE || node.state() == NodeState.MIXED) {
                assertThat((node.memory().total() - node.memory().free()) >> 20).hasToString(line[5]);
            }
            assertThat(node.disk() == null ? 0 : node.disk().total() >> 20).hasToString(line[8]);
            assertThat(requireNonNullElse(node.reason(), "none")).isEqualTo(line[11]);
        }
    }

    void assertPartitions(String sinfo) {
        List<String[]> lines = table(sinfo);
        assertThat(report.queues()).hasSameSizeAs(lines);
        for (String[] line : lines) {
            Queue queue = named(report.queues(), line[0].replace("*", ""));
            assertThat(queue.state()).isEqualToIgnoringCase(line[1]);
            assertThat(queue.limits().wallSeconds()).isEqualTo(limit(line[2]));
            assertThat(asSinfo(queue.nodes())).isEqualTo(line[5]);
            assertThat(asSinfo(queue.cpus())).isEqualTo(line[6]);
            assertThat(queue.hosts()).isEqualTo(Hostlist.expand(line[7], 100));
        }
    }

    /** As allocated/idle/other/total. */
    String clusterCpus() {
        return asSinfo(report.nodes().stream().map(Node::cpus).reduce(Pool.UNKNOWN, Pool::plus));
    }

    long pendingTasks() {
        return report.tasks().stream()
                .filter(task -> task.state() == TaskState.PENDING)
                .mapToLong(Task::count)
                .sum();
    }

    Task task(String id) {
        return report.tasks().stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no job " + id));
    }

    Node node(String name) {
        return named(report.nodes(), name);
    }

    private static <T extends Row> T named(List<T> rows, String name) {
        return rows.stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no row " + name));
    }

    /** The lines of a table, without its heading and whatever surrounds it. */
    private static List<String[]> table(String output) {
        List<String[]> lines = output.lines()
                .filter(line -> line.contains("|") && !line.startsWith("$"))
                .skip(1)
                .map(line -> line.strip().split("\\|", -1))
                .toList();
        assertThat(lines).isNotEmpty();
        return lines;
    }

    private static String asSinfo(Pool pool) {
        return pool.used() + "/" + pool.free() + "/" + (pool.total() - pool.used() - pool.free()) + "/" + pool.total();
    }

    private static Limit limit(String time) {
        return time.equals("UNLIMITED") || time.equals("infinite") ? Limit.NONE : new Limit(seconds(time));
    }

    /** Of {@code [days-][hours:]minutes:seconds}. */
    private static long seconds(String time) {
        long[] units = {1, 60, 3600, 86_400};
        String[] parts = time.split("[-:]", -1);
        return IntStream.range(0, parts.length)
                .mapToLong(i -> units[i] * Long.parseLong(parts[parts.length - 1 - i]))
                .sum();
    }
}
