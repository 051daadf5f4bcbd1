package dev.pcmconsole.services.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.PcieTraffic;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundedRatesTest {
    @Property(tries = 500, seed = "1")
    void trafficOfAnySizeStaysWithinOnePercentAndStillAddsUp(@ForAll long seed) {
        Random random = new Random(seed);
        PcieTraffic exact = PcieTraffic.of(Math.pow(1e12, random.nextDouble()), Math.pow(1e12, random.nextDouble()));

        PcieTraffic rounded = RoundedRates.of(ReportBuilder.builder()
                        .time(Instant.EPOCH)
                        .gpus(List.of(
                                GpuBuilder.builder().key("card").pcie(exact).build()))
                        .build())
                .gpus()
                .get(0)
                .pcie();

        assertThat(rounded.total()).isCloseTo(exact.total(), withinPercentage(0.2));
        assertThat(rounded.received()).isCloseTo(exact.received(), withinPercentage(1));
        assertThat(rounded.sent()).isCloseTo(exact.sent(), withinPercentage(1));
        assertThat(rounded.received() + rounded.sent()).isCloseTo(rounded.total(), withinPercentage(1e-9));
    }
}
