package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Replies that once gave a wrong figure, each with the right one. */
class SlurmCasesConformance {
    private static final Path CASES = Path.of(System.getProperty("pcm.shared"), "cases");

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm().version(44);

    @Test
    void shardsHoldTheirCards() throws Exception {
        Node node = serve("slurm-shards-hold-cards", "nodes").nodes().get(0);

        assertThat(node.gpus()).isEqualTo(Pool.of(4, 2, 2));
    }

    @Test
    void theSystemsReserveIsNotFree() throws Exception {
        Node node = serve("slurm-system-reserve", "nodes").nodes().get(0);

        assertThat(node.memory().free()).isZero();
        assertThat(SiteSchemas.NODES.field("memoryUsedPercent").plain(node)).isEqualTo("100");
    }

    @Test
    void aNameThatIsNotUtf8SpoilsNothing() throws Exception {
        slurm.nodes("{name: 'n1'}");

        Report report = serve("slurm-name-not-utf8", "jobs");

        assertThat(report.tasks()).extracting(Task::name).containsExactly("plain", "Pr\uFFFDfung");
        assertThat(report.nodes()).hasSize(1);
        assertThat(report.problems()).isEmpty();
    }

    private Report serve(String name, String list) throws Exception {
        return slurm.bytes(list, Files.readAllBytes(CASES.resolve(name).resolve(list + ".json")))
                .read();
    }
}
