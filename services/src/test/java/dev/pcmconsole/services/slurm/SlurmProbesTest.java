package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmProbesTest {
    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @Test
    void tellsWhatEachStepFound() {
        slurm.nodes("{name: 'a'}", "{name: 'b'}").partitions("{name: 'p'}").jobs("{}");

        assertThat(findings())
                .containsExactly(
                        Message.of("slurm.probe.token.until", FakeSlurm.START.plus(Duration.ofDays(1))),
                        Message.of("slurm.probe.api.found", "v0.0.38", "22.05.1"),
                        Message.of("slurm.probe.controller.up", "a"),
                        Message.of("slurm.probe.list.read", 2),
                        Message.of("slurm.probe.list.read", 1),
                        Message.of("source.skipped", 1, "jobs", "job_id = ?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {ping: 'DOWN'}                          | slurm.controllerSilent
            {pinged: 'UP'}                          | slurm.probe.controller.up
            {responding: true}, {responding: false} | slurm.probe.controller.partly
            """)
    void readsThePingOfEveryVersion(String pings, String key) {
        slurm.answer("ping", 200, "{pings: [" + pings + "]}");

        assertThat(findings().get(2).key()).isEqualTo(key);
    }

    @Test
    void anExpiredTokenFailsItsOwnStepButTheVersionIsStillFound() {
        slurm.signedInAs("ops", FakeSlurm.tokenUntil(FakeSlurm.START.minusSeconds(1)));
        slurm.answer("ping", 500, "{errors: [{errno: -1}], meta: {Slurm: {release: '22.05.1'}}}");

        assertThat(findings())
                .extracting(Message::key)
                .startsWith("slurm.expired", "slurm.probe.api.found", "slurm.expired");
    }

    private List<Message> findings() {
        return slurm.source().probes().stream().map(SlurmProbesTest::finding).toList();
    }

    private static Message finding(Probe probe) {
        try {
            return probe.check().run();
        } catch (SourceException failure) {
            return failure.reason();
        }
    }
}
