package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.model.serving.Histogram;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * Drops the digits of a measured rate that no view shows. They differ in every reading and do not compress, so they would
 * be half of the journal.
 */
final class RoundedRates {
    private static final MathContext DIRECTION = new MathContext(3);
    private static final MathContext RATE = new MathContext(4);

    /** A percentile comes from the small differences between buckets. */
    private static final MathContext BUCKET = new MathContext(5);

    private static final double LARGEST_ERROR = 0.002;

    private RoundedRates() {}

    static Report of(Report report) {
        return report.gpus().isEmpty() && report.podMetrics().isEmpty()
                ? report
                : ReportBuilder.builder(report)
                        .gpus(report.gpus().stream().map(RoundedRates::of).toList())
                        .podMetrics(report.podMetrics().stream()
                                .map(RoundedRates::of)
                                .toList())
                        .build();
    }

    private static Gpu of(Gpu card) {
        PcieTraffic traffic = card.pcie();
        return traffic == null
                ? card
                : GpuBuilder.builder(card).pcie(of(traffic)).build();
    }

    /** Where it can, the total becomes the figure of the card's sample, which is stored anyway. */
    private static PcieTraffic of(PcieTraffic exact) {
        double sampled = GpuMetric.PCIE.asSampled(exact.total());
        double total = Math.abs(sampled - exact.total()) <= LARGEST_ERROR * exact.total()
                ? sampled
                : round(exact.total(), RATE);
        Double received = exact.received();
        Double sent = exact.sent();
        if (received == null || sent == null || received + sent != exact.total()) {
            return new PcieTraffic(total, roundOrNull(received, DIRECTION), roundOrNull(sent, DIRECTION));
        }
        // The larger direction takes the remainder, so that the two still add up.
        double smaller = round(Math.min(received, sent), DIRECTION);
        return received >= sent
                ? new PcieTraffic(total, total - smaller, smaller)
                : new PcieTraffic(total, smaller, total - smaller);
    }

    private static PodMetrics of(PodMetrics pod) {
        return PodMetricsBuilder.builder(pod)
                .requests(roundOrNull(pod.requests(), RATE))
                .answers(roundOrNull(pod.answers(), RATE))
                .errors(roundOrNull(pod.errors(), RATE))
                .timed(roundOrNull(pod.timed(), RATE))
                .timedSeconds(roundOrNull(pod.timedSeconds(), RATE))
                .tokens(roundOrNull(pod.tokens(), RATE))
                .cachePercent(roundOrNull(pod.cachePercent(), RATE))
                .latency(of(pod.latency()))
                .firstToken(of(pod.firstToken()))
                .build();
    }

    private static @Nullable Histogram of(@Nullable Histogram times) {
        return times == null
                ? null
                : new Histogram(
                        times.bounds(),
                        times.rates().stream().map(rate -> round(rate, BUCKET)).toList(),
                        round(times.total(), BUCKET));
    }

    private static @Nullable Double roundOrNull(@Nullable Double figure, MathContext digits) {
        return figure == null ? null : round(figure, digits);
    }

    private static double round(double figure, MathContext digits) {
        return Double.isFinite(figure)
                ? BigDecimal.valueOf(figure).round(digits).doubleValue()
                : figure;
    }
}
