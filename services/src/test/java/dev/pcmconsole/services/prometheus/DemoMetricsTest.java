package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The demo evaluates the source's queries, which the other tests' server does not. */
class DemoMetricsTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    @Test
    void thePastOfEveryCardEndsWhereItsPresentIs() throws Exception {
        List<Gpu> all = new ArrayList<>();
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, sources.clock)) {
            Report federation = sources.open(
                            Connection.to("fed", new PcmGrpcType(), TestSources.coordinatorOf(demo, folder)))
                    .read();
            for (Participant site : federation.participants()) {
                Source source =
                        sources.open(Connection.to("gpus", new PrometheusType(), HttpUrl.get(site.metricsUrl())));
                Report report = source.read();
                List<GpuFrame> past = ((GpuPast) source)
                        .past(report.time().minus(Duration.ofHours(1)), report.time(), EnumSet.allOf(GpuMetric.class));

                assertThat(report.problems()).isEmpty();
                assertThat(report.version()).isNotNull();
                assertThat(past).hasSize(121);
                report.gpus().forEach(card -> assertAgree(card, past.get(120)));
                all.addAll(report.gpus());
            }
        }
        assertThat(all)
                .anyMatch(card -> !card.partitions().isEmpty())
                .anyMatch(card -> card.owners().isEmpty());
        assertThat(all).flatExtracting(Gpu::owners).extracting(GpuOwner::isJob).contains(true, false);
    }

    private static void assertAgree(Gpu card, GpuFrame frame) {
        int position = frame.cards().of(card.key());
        assertThat(frame.value(position, GpuMetric.LOAD)).isCloseTo(card.utilizationPercent(), within(0.01));
        assertThat(frame.value(position, GpuMetric.MEMORY)).isCloseTo(card.memoryUsedBytes(), within(16.0 * (1 << 20)));
        assertThat(frame.value(position, GpuMetric.POWER)).isCloseTo(card.powerWatts(), within(0.1));
        assertThat(frame.held(position)).isEqualTo(!card.owners().isEmpty());
    }
}
