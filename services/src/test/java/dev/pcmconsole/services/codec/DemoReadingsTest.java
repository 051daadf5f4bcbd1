package dev.pcmconsole.services.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Statuses;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.kubernetes.KubernetesType;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.pcmrest.PcmRestType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.tensorfusion.TensorFusionType;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoReadingsTest {
    private static final List<SourceType> TYPES = List.of(
            new PcmGrpcType(),
            new PcmRestType(),
            new SlurmType(),
            new KubernetesType(),
            new PrometheusType(),
            new TensorFusionType());

    @Test
    void whatEverySourceReadsOfTheDemoMakesTheRoundTrip(@TempDir Path folder) throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        SourceOpener opener = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD);
        List<Report> reports = new ArrayList<>();
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock)) {
            Path file = folder.resolve("demo.yaml");
            demo.writeConfig(file);
            Config config = new ConfigParser(TYPES, UserFolders.of("Linux", folder, Map.of()))
                    .parse(Files.readString(file), file);
            opener.lend(config.connections());
            for (Connection connection : config.connections()) {
                reports.add(roundTrip(opener, connection));
            }
            String metrics = reports.stream()
                    .flatMap(report -> report.participants().stream())
                    .map(Participant::metricsUrl)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            reports.add(roundTrip(
                    opener,
                    Connection.to("gpus", new PrometheusType(), HttpUrl.get(metrics))
                            .build()));
        }

        Stream.<Function<Report, List<?>>>of(
                        Report::participants,
                        Report::tenants,
                        Report::queues,
                        Report::nodes,
                        Report::tasks,
                        Report::serving,
                        Report::gpus,
                        Report::workers)
                .forEach(rows -> assertThat(reports)
                        .anyMatch(report -> !rows.apply(report).isEmpty()));
    }

    private static Report roundTrip(SourceOpener opener, Connection connection) throws Exception {
        try (SourceOpener.Opened opened = opener.open(connection)) {
            Report report = opened.source().read();
            Reading reading = new Reading(
                    Statuses.loading(connection), report, List.of(new Claim(connection.name(), null, Map.of())));
            assertThat(ReadingCodec.decode(ReadingCodec.encode(reading))).isEqualTo(reading);
            if (opened.source() instanceof GpuPast server) {
                FrameRing ring = new FrameRing(
                        server.past(report.time().minusSeconds(300), report.time(), EnumSet.allOf(GpuMetric.class)));
                assertThat(ring.frames()).isNotEmpty();
                assertThat(ReadingCodec.decodeFrames(ReadingCodec.encode(ring))).isEqualTo(ring);
            }
            return report;
        }
    }
}
