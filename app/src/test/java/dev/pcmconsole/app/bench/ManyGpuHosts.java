package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.nvidiasmi.NvidiaSmiType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.testing.FakeSmi;
import dev.pcmconsole.services.testing.RealSshd;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Reads 100 hosts, which one real sshd plays. Each takes a second to answer. */
final class ManyGpuHosts {
    private static final int HOSTS = 100;
    private static final int ROUNDS = 5;

    private ManyGpuHosts() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (RealSshd box = new RealSshd(folder, "box").start()) {
                Connection connection = Connection.to("lab", new NvidiaSmiType(), null)
                        .ssh(new SshTarget(null, box.config(), null))
                        .lists(Map.of(
                                "hosts", List.of("box-[1-" + HOSTS + "]"),
                                "command",
                                        List.of(FakeSmi.write(
                                                        folder,
                                                        ProcessHandle.current().pid(),
                                                        1)
                                                .toString())))
                        .build();
                try (SourceOpener.Opened opened =
                        new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD).open(connection)) {
                    double first = seconds(opened);
                    double[] rounds = new double[ROUNDS];
                    for (int round = 0; round < ROUNDS; round++) {
                        rounds[round] = seconds(opened);
                    }
                    Readings later = Readings.of("s", rounds);
                    assertThat(box.logIns()).isEqualTo(HOSTS);
                    Bench.row(
                            text("A round of %d GPU hosts over SSH that each take 1 s", HOSTS),
                            later,
                            text("With the log-ins: %.1f s", first),
                            "10 s",
                            later.most() <= 10);
                }
            }
        });
    }

    private static double seconds(SourceOpener.Opened opened) throws SourceException {
        long began = System.nanoTime();
        Report report = opened.source().read();
        assertThat(report.problems()).isEmpty();
        assertThat(report.gpus()).hasSize(HOSTS);
        return (System.nanoTime() - began) / 1e9;
    }
}
