package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Puts each worker where its cards are. */
final class CardWorkers {
    private CardWorkers() {}

    static List<Worker> of(List<Reading> readings, List<Gpu> cards) {
        Map<String, Worker> workers = new LinkedHashMap<>();
        readings.stream()
                .sorted(Comparator.comparing(reading -> !reading.live()))
                .flatMap(reading -> reading.rows(Report::workers).stream())
                .forEach(worker -> workers.putIfAbsent(worker.key(), worker));
        if (workers.isEmpty()) {
            return List.of();
        }
        Map<String, Gpu> byKey = cards.stream().collect(Collectors.toMap(Gpu::key, card -> card));
        return workers.values().stream()
                .map(worker -> worker.cards().stream()
                        .map(byKey::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(card -> WorkerBuilder.builder(worker)
                                .participant(card.participant())
                                .node(card.node())
                                .cardNames(worker.cards().stream()
                                        .map(byKey::get)
                                        .filter(Objects::nonNull)
                                        .map(Gpu::name)
                                        .toList())
                                .build())
                        .orElse(worker))
                .toList();
    }
}
