package dev.pcmconsole.services.codec;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Moment} without its GPU samples, which are stored apart. A card's figure that its newest sample gives exactly
 * is not stored a second time, and nor is the PCIe traffic received if it is the total less what was sent: -1 stands in their place.
 */
record StoredMoment(
        Instant merged,
        List<Reading> readings,
        TenantAliases aliases,
        IdleRule idle,
        List<Alert> alerts,
        AlertCheck alertCheck,
        RecentPast recent) {

    /** Converts in either direction. It remembers its last results, so that an unchanged report stays the same object. */
    static final class Converter {
        private static final Double KNOWN = -1.0;

        private record Swap(Report given, GpuFrame frame, Report result) {}

        private Map<String, Swap> last = Map.of();

        StoredMoment store(Moment moment) {
            return new StoredMoment(
                    moment.merged(),
                    swapped(moment.readings(), moment.history(), true),
                    moment.aliases(),
                    moment.history().idle(),
                    moment.alerts(),
                    moment.alertCheck(),
                    moment.recent());
        }

        Moment restore(StoredMoment stored, Map<String, FrameRing> rings) {
            GpuHistory history = new GpuHistory(rings, stored.idle);
            return new Moment(
                    stored.merged,
                    swapped(stored.readings, history, false),
                    stored.aliases,
                    history,
                    stored.alerts,
                    stored.alertCheck,
                    stored.recent);
        }

        private List<Reading> swapped(List<Reading> readings, GpuHistory history, boolean storing) {
            Map<String, Swap> next = new HashMap<>();
            List<Reading> result = new ArrayList<>();
            for (Reading reading : readings) {
                Report report = reading.report();
                String source = reading.status().name();
                List<GpuFrame> frames = history.ring(source).frames();
                if (report == null || frames.isEmpty()) {
                    result.add(reading);
                    continue;
                }
                GpuFrame frame = frames.get(frames.size() - 1);
                Swap swap = last.get(source);
                if (swap == null || !Objects.equals(swap.frame, frame) || !Objects.equals(swap.given, report)) {
                    List<Gpu> cards = report.gpus().stream()
                            .map(card -> swapped(card, frame, storing))
                            .toList();
                    swap = new Swap(
                            report,
                            frame,
                            ReportBuilder.builder(report).gpus(cards).build());
                }
                next.put(source, swap);
                result.add(new Reading(reading.status(), swap.result, reading.claims()));
            }
            last = next;
            return List.copyOf(result);
        }

        private static Gpu swapped(Gpu card, GpuFrame frame, boolean storing) {
            int position = frame.cards().of(card.key());
            return GpuBuilder.builder(card)
                    .utilizationPercent(swapped(card.utilizationPercent(), sample(frame, position, GpuMetric.LOAD)))
                    .temperatureC(swapped(card.temperatureC(), sample(frame, position, GpuMetric.TEMPERATURE)))
                    .powerWatts(swapped(card.powerWatts(), sample(frame, position, GpuMetric.POWER)))
                    .pcie(swapped(card.pcie(), sample(frame, position, GpuMetric.PCIE), storing))
                    .build();
        }

        private static @Nullable PcieTraffic swapped(@Nullable PcieTraffic traffic, double sample, boolean storing) {
            if (traffic == null) {
                return null;
            }
            double total = requireNonNull(swapped(traffic.total(), sample));
            Double sent = traffic.sent();
            double trueTotal = storing ? traffic.total() : total;
            return new PcieTraffic(
                    total, sent == null ? traffic.received() : swapped(traffic.received(), trueTotal - sent), sent);
        }

        private static double sample(GpuFrame frame, int position, GpuMetric metric) {
            return Math.rint(frame.value(position, metric) * 100) / 100;
        }

        /** The two values change places, so doing it twice gives back any figure, even a true -1. */
        private static @Nullable Double swapped(@Nullable Double figure, Double expected) {
            return expected.equals(figure) ? KNOWN : KNOWN.equals(figure) ? expected : figure;
        }
    }
}
