package dev.pcmconsole.services.slurm.commands;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.slurm.rows.JobMapper;
import dev.pcmconsole.services.slurm.rows.NodeMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.source.SourceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parsers of what Slurm's commands print. */
class CommandTextTest {
    private static final String[] PIECES = {
        "|", "\n", "<", ">", "<ab", " ", "=", "\u001f", "训", "JobId=7 ", "x", "(null)", "-", "9", ":"
    };

    private final Random random = new Random(11);

    @Test
    void anyFieldsComeBackAsTheyWerePrinted() throws Exception {
        for (int i = 0; i < 300; i++) {
            List<List<String>> rows = IntStream.range(0, random.nextInt(4))
                    .mapToObj(id -> List.of("" + id, text(), text()))
                    .toList();
            String printed = rows.stream()
                    .map(row -> String.join("<abc>", row) + "<abc>\n")
                    .collect(Collectors.joining());

            assertThat(split(printed)).isEqualTo(rows);
        }
    }

    @Test
    void aWrappersOwnTableOrACutRowIsAnErrorAndAHugeFieldIsCut() throws Exception {
        assertFails(SourceState.ERROR, "slurmcommand.otherFormat", () -> split("JOBID NAME\n1 train\n"));
        assertFails(SourceState.ERROR, "slurmcommand.otherFormat", () -> split("1<abc>a<abc>"));
        assertThat(split("Site notice\n1<abc>" + "x".repeat(500_000) + "<abc>b<abc>\n"))
                .containsExactly(List.of("1", "x".repeat(DelimitedRows.LONGEST_FIELD) + "...", "b"));
    }

    @Test
    void aJobWithAnyTextInOneColumnSpoilsNoOther() {
        for (int i = 0; i < 1000; i++) {
            List<String> row = new ArrayList<>(Collections.nCopies(JobColumn.ALL.size(), ""));
            row.set(JobColumn.ID.ordinal(), "1");
            List<String> odd = new ArrayList<>(row);
            odd.set(JobColumn.ID.ordinal(), "2");
            odd.set(1 + random.nextInt(row.size() - 1), text());
            RecordList<Task> tasks = new JobMapper("site", Clock.systemUTC()).list();

            tasks.take(JobColumn.record(odd, 0));
            tasks.take(JobColumn.record(row, 0));

            assertThat(tasks.rows())
                    .as("%s", odd)
                    .hasSize(tasks.problem().isPresent() ? 1 : 2)
                    .last()
                    .extracting(Task::id)
                    .isEqualTo("1");
        }
    }

    @ParameterizedTest
    @CsvSource({"10:00,600", "1:02:03,3723", "2-00:00:01,172801", "UNLIMITED,", "N/A,"})
    void readsDurations(String text, Long seconds) {
        assertThat(SlurmText.seconds(text)).isEqualTo(seconds);
    }

    @Test
    void aNodesReasonCannotPassForItsOtherValues() throws Exception {
        for (int i = 0; i < 300; i++) {
            String reason = "r" + text().replace("\n", "") + " CPUTot=99 State=IDLE";
            RecordList<NodeMapper.Mapped> nodes = new NodeMapper("site").list();

            ShownRecords.read(lines("""
                    NodeName=a Arch=x86_64
                       CPUAlloc=1 CPUTot=4 CPULoad=0.50
                       State=MIXED+DRAIN
                       Reason=%s [root@1700000000]

                    NodeName=b
                       CPUAlloc=0 CPUTot=2
                       State=IDLE
                    """.formatted(reason)), nodes, count());

            assertThat(nodes.rows())
                    .map(NodeMapper.Mapped::node)
                    .extracting(
                            Node::name,
                            Node::state,
                            Node::reason,
                            node -> node.cpus().total())
                    .containsExactly(tuple("a", NodeState.DRAINING, reason, 4L), tuple("b", NodeState.IDLE, null, 2L));
        }
    }

    @Test
    void aJobsNameCannotClaimCardsForAnother() throws IOException {
        String own = "JobId=7 JobName=train\n     Nodes=g[1-2] CPU_IDs=0 Mem=1 GRES=gpu:1(IDX:0)\n";
        assertThat(HeldCards.parse(lines(own), count()))
                .containsExactly(entry("7", List.of("gpu:1(IDX:0)", "gpu:1(IDX:0)")));

        for (int i = 0; i < 300; i++) {
            String other = "JobId=8 JobName=" + text() + "\n     Nodes=g1 CPU_IDs=0 Mem=1 GRES=gpu:1(IDX:3)\n";
            assertThat(HeldCards.parse(lines(random.nextBoolean() ? own + other : other + own), count())
                            .get("7"))
                    .isSubsetOf("gpu:1(IDX:0)");
        }
    }

    private String text() {
        return random.ints(random.nextInt(7), 0, PIECES.length)
                .mapToObj(piece -> PIECES[piece])
                .collect(Collectors.joining());
    }

    private static BufferedReader lines(String text) {
        return new BufferedReader(new StringReader(text));
    }

    private static List<List<String>> split(String printed) throws IOException, SourceException {
        List<List<String>> rows = new ArrayList<>();
        DelimitedRows.split(new StringReader(printed), "<abc>", 3, rows::add);
        return rows;
    }

    private static RecordCount count() {
        return ReplyLimits.STANDARD.count("scontrol");
    }
}
