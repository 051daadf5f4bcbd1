package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The demo shares no mapping code with the source, so each checks the other. */
class DemoCoordinatorTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    @Test
    void readsTheSameFederationOnBothSidesOfEveryDoubt() throws Exception {
        Report usual = read(DemoOptions.DEFAULT);
        Report other = read(DemoOptions.DEFAULT.with(DemoSwitch.values()));

        assertThat(usual.problems()).isEmpty();
        assertThat(usual.participants())
                .extracting(Participant::state)
                .contains(ParticipantState.ONLINE, ParticipantState.OFFLINE);
        assertThat(usual.tasks()).extracting(Task::kind).contains(TaskKind.HPC, TaskKind.AI, TaskKind.CLOUD);
        assertThat(usual.tasks()).extracting(Task::key).doesNotHaveDuplicates();
        assertThat(usual.tasks()).extracting(Task::state).doesNotContain(TaskState.UNKNOWN);
        assertThat(usual.queues())
                .extracting(queue -> queue.limits().wallSeconds())
                .isNotEmpty()
                .doesNotContainNull();
        assertThat(usual.toString()).doesNotContain("demo-secret");

        assertThat(other.tasks()).isEqualTo(usual.tasks());
        assertThat(other.nodes()).isEqualTo(usual.nodes());
        assertThat(other.participants())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("metricsUrl")
                .isEqualTo(usual.participants());
    }

    private Report read(DemoOptions options) throws IOException, SourceException {
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, sources.clock, options)) {
            return sources.open(Connection.to("fed", new PcmGrpcType(), TestSources.coordinatorOf(demo, folder)))
                    .read();
        }
    }
}
