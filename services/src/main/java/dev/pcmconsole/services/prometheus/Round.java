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
import org.jspecify.annotations.Nullable;

/** One reading of every family on a server. The number of queries depends on the families, and never on the cards. */
final class Round {
    private static final Set<Figure> OF_CARDS = EnumSet.complementOf(
            EnumSet.of(Figure.INFO, Figure.CONTAINER_LOAD, Figure.CONTAINER_MEMORY, Figure.CONTAINER_MEMORY_LIMIT));

    final ReplyNotes replyNotes = new ReplyNotes();
    final ScrapeTargets targets = new ScrapeTargets();
    final List<Exporter> families = new ArrayList<>();
    final Map<String, Gpu> cards = new LinkedHashMap<>();
    final Map<String, Worker> workers = new LinkedHashMap<>();
    final Set<ScrapeTargets.Target> scraped = new HashSet<>();

    /** The names that the server lists, or null. */
    @Nullable
    Set<String> metrics;

    private final String source;
    private final QueryApi api;
    private final Clock clock;

    private Round(String source, QueryApi api, Clock clock) {
        this.source = source;
        this.api = api;
        this.clock = clock;
    }

    static Round read(String source, QueryApi api, ExporterDetection detection, Clock clock) throws SourceException {
        Round round = new Round(source, api, clock);
        // This comes before the listing, so that a server that is down is not taken for one that lists no names.
        api.now(Queries.TARGETS, round.replyNotes, round.targets::add);
        ExporterDetection.Found found = detection.get();
        round.metrics = found.metrics();
        round.families.addAll(found.families());
        Optional.ofNullable(found.failure()).ifPresent(round.replyNotes.infos()::add);
        for (Exporter family : round.families) {
            round.read(new CardLabels(source, family));
        }
        return round;
    }

    /** Whether the card's exporter gave a whole answer. Without a temperature, a card may be known only by its pods. */
    boolean listsNodeOf(Gpu card) {
        return card.temperatureC() != null
                && replyNotes.problems().isEmpty()
                && scraped.contains(ScrapeTargets.Target.of(card.labels()));
    }

    private void read(CardLabels labels) throws SourceException {
        Queries queries = new Queries(labels);
        CardCollector found = new CardCollector(source, labels, targets, replyNotes.skipped());
        api.now(queries.cards(), replyNotes, found::list);
        if (found.scraped().isEmpty()) {
            return;
        }
        api.now(queries.figures(OF_CARDS, found.allHaveUuids()), replyNotes, found::measure);
        for (HealthSignals.Lookback lookback : HealthSignals.LOOKBACKS) {
            Optional<Instant> then = found.timeOf(lookback);
            if (then.isPresent()) {
                api.at(
                        then.get(),
                        queries.figures(lookback.figures(), found.allHaveUuids()),
                        replyNotes,
                        found::recall);
            }
        }
        if (labels.exporter().has(Exporter.Trait.DATES_SAMPLES)) {
            api.now(queries.sampleTimes(found.allHaveUuids()), replyNotes, found::date);
        }
        List<Gpu> rows = found.rows(clock.instant());
        if (!labels.exporter().gauges(Figure.OF_CONTAINERS).isEmpty()) {
            ContainerCollector containers = new ContainerCollector(source, labels, targets);
            api.now(queries.containers(), replyNotes, containers::add);
            containers.workers(rows).forEach(worker -> workers.putIfAbsent(worker.key(), worker));
        }
        scraped.addAll(found.scraped());
        rows.forEach(card -> cards.merge(card.key(), card, CardJoin::of));
    }
}
