package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns the replies to range queries into frames. A card's series, one for each owner it had, join into one. */
final class PastCollector {
    private record Card(Map<Exporter, CardFigures> byFamily, BitSet held) {}

    private final ScrapeTargets targets;
    private final TimeGrid grid;
    private final Map<String, Card> cards = new LinkedHashMap<>();

    PastCollector(ScrapeTargets targets, TimeGrid grid) {
        this.targets = targets;
        this.grid = grid;
    }

    void add(CardLabels labels, Gauge gauge, Samples samples) {
        String key = labels.key(samples.labels());
        if (key == null || !gauge.takes(samples.labels())) {
            return;
        }
        Card card = cards.computeIfAbsent(key, absent -> new Card(new LinkedHashMap<>(), new BitSet()));
        PartFigures part = card.byFamily()
                .computeIfAbsent(labels.exporter(), family -> new CardFigures(family, grid.points()))
                .partOf(samples.labels());
        boolean held = !labels.owners(samples.labels(), targets).isEmpty();
        for (int i = 0; i < samples.size(); i++) {
            int point = grid.pointAt(samples.seconds(i));
            if (point >= 0) {
                part.add(gauge, point, samples.value(i));
                card.held().set(point, held || card.held().get(point));
            }
        }
    }

    /** An instant without samples gets an empty frame. Left out, it would pass for one late poll and be bridged. */
    List<GpuFrame> frames(Set<GpuMetric> metrics, List<Message> warnings) {
        if (cards.isEmpty() && warnings.isEmpty()) {
            return List.of();
        }
        CardIndex index = new CardIndex(cards.keySet());
        return IntStream.range(0, grid.points())
                .mapToObj(point -> frame(index, point, metrics, warnings))
                .toList();
    }

    private GpuFrame frame(CardIndex index, int point, Set<GpuMetric> metrics, List<Message> warnings) {
        GpuFrame.Builder frame = new GpuFrame.Builder(grid.time(point), grid.step(), index);
        cards.forEach((key, card) -> {
            int position = index.of(key);
            for (GpuMetric metric : metrics) {
                double value = Double.NaN;
                for (CardFigures figures : card.byFamily().values()) {
                    value = Double.isNaN(value) ? figures.get(metric, point) : value;
                }
                frame.set(position, metric, value);
            }
            if (card.held().get(point)) {
                frame.hold(position);
            }
        });
        frame.warn(warnings);
        return frame.build();
    }
}
