package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.CardJoin;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One reading of every family on a server. The number of queries depends on the families, and never on the cards. */
final class Round {
    private static final Set<Figure> OF_CARDS = EnumSet.complementOf(
            EnumSet.of(Figure.INFO, Figure.CONTAINER_LOAD, Figure.CONTAINER_MEMORY, Figure.CONTAINER_MEMORY_LIMIT));

    final Remarks remarks = new Remarks();
    final Targets targets = new Targets();
    final List<Exporter> families = new ArrayList<>();
    final Map<String, Gpu> cards = new LinkedHashMap<>();
    final Map<String, Worker> workers = new LinkedHashMap<>();
    final Set<Targets.Target> scraped = new HashSet<>();
    private final String source;
    private final QueryApi api;
    private final Clock clock;

    private Round(String source, QueryApi api, Clock clock) {
        this.source = source;
        this.api = api;
        this.clock = clock;
    }

    static Round read(String source, QueryApi api, Detection detection, Clock clock) throws SourceException {
        Round round = new Round(source, api, clock);
        // This comes before the listing, so that a server that is down is not taken for one that lists no names.
        api.now(Queries.TARGETS, round.remarks, round.targets::add);
        Detection.Found found = detection.get();
        round.families.addAll(found.families());
        Optional.ofNullable(found.failure()).ifPresent(round.remarks.infos()::add);
        for (Exporter family : round.families) {
            round.read(new CardLabels(source, family));
        }
        return round;
    }

    /** Whether the card's exporter gave a whole answer. Without a temperature, a card may be known only by its pods. */
    boolean listsNodeOf(Gpu card) {
        return card.temperatureC() != null
                && remarks.problems().isEmpty()
                && scraped.contains(Targets.Target.of(card.labels()));
    }

    private void read(CardLabels labels) throws SourceException {
        Queries queries = new Queries(labels);
        CardCollector found = new CardCollector(source, labels, targets, remarks.skipped());
        api.now(queries.cards(), remarks, found::list);
        if (found.scraped().isEmpty()) {
            return;
        }
        api.now(queries.figures(OF_CARDS, found.allHaveUuids()), remarks, found::measure);
        for (Symptoms.Lookback lookback : Symptoms.LOOKBACKS) {
            Optional<Instant> then = found.timeOf(lookback);
            if (then.isPresent()) {
                api.at(then.get(), queries.figures(lookback.figures(), found.allHaveUuids()), remarks, found::recall);
            }
        }
        if (labels.exporter().has(Exporter.Trait.DATES_SAMPLES)) {
            api.now(queries.sampleTimes(found.allHaveUuids()), remarks, found::date);
        }
        List<Gpu> rows = found.rows(clock.instant());
        if (!labels.exporter().gauges(Figure.OF_CONTAINERS).isEmpty()) {
            ContainerCollector containers = new ContainerCollector(source, labels, targets);
            api.now(queries.containers(), remarks, containers::add);
            containers.workers(rows).forEach(worker -> workers.putIfAbsent(worker.key(), worker));
        }
        scraped.addAll(found.scraped());
        rows.forEach(card -> cards.merge(card.key(), card, CardJoin::of));
    }
}
