package dev.pcmconsole.services.prometheus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.Allowance;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.Worker;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes workers of the containers that share cards. */
final class ContainerCollector {
    private record Container(
            @Nullable String namespace,
            String pod,
            @Nullable String name) {}

    private final String source;
    private final CardLabels labels;
    private final ScrapeTargets targets;
    private final Map<Container, Map<String, PartFigures>> containers = new LinkedHashMap<>();

    ContainerCollector(String source, CardLabels labels, ScrapeTargets targets) {
        this.source = source;
        this.labels = labels;
        this.targets = targets;
    }

    void add(Samples samples) {
        Map<String, String> series = samples.labels();
        Gauge gauge = labels.exporter().gauge(series.get("__name__"));
        String card = labels.key(series);
        String pod = labels.pod(series, targets);
        if (gauge != null && card != null && pod != null && Figure.OF_CONTAINERS.contains(gauge.figure())) {
            Container container = new Container(
                    labels.ofWorkload(LabelRole.NAMESPACE, series),
                    pod,
                    labels.ofWorkload(LabelRole.CONTAINER, series));
            containers
                    .computeIfAbsent(container, absent -> new TreeMap<>())
                    .computeIfAbsent(card, absent -> new PartFigures(labels.exporter(), 1))
                    .add(gauge, 0, samples.value(0));
        }
    }

    /**
     * Some cards cannot measure their containers' load, and report 0 for each. So where a card is busy and all its
     * containers report 0, their load is taken as unknown.
     */
    List<Worker> workers(List<Gpu> cards) {
        Set<String> unexplained = cards.stream()
                .filter(card -> requireNonNullElse(card.utilizationPercent(), 0.0) >= Gpu.IDLE_PERCENT)
                .map(Gpu::key)
                .collect(Collectors.toCollection(HashSet::new));
        containers.values().stream()
                .flatMap(parts -> parts.entrySet().stream())
                .filter(part -> part.getValue().get(Figure.CONTAINER_LOAD, 0) > 0)
                .forEach(part -> unexplained.remove(part.getKey()));
        return containers.entrySet().stream()
                .map(entry -> worker(entry.getKey(), entry.getValue(), unexplained))
                .toList();
    }

    private Worker worker(Container container, Map<String, PartFigures> parts, Set<String> unexplained) {
        String id = Stream.of(container.namespace(), container.pod(), container.name())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("/"));
        double limit = parts.values().stream()
                        .mapToDouble(part -> part.get(Figure.CONTAINER_MEMORY_LIMIT, 0))
                        .sum()
                / parts.size();
        return Worker.of(new Origin(source, id), id, container.namespace(), container.pod())
                .key(parts.keySet().iterator().next() + "/" + id)
                .cards(List.copyOf(parts.keySet()))
                .limits(new Allowance(null, null, PartFigures.whole(limit)))
                .usage(Worker.Usage.MEASURED)
                .processes(parts.entrySet().stream()
                        .map(part -> new Worker.Use(
                                part.getKey(),
                                null,
                                unexplained.contains(part.getKey())
                                        ? null
                                        : PartFigures.known(part.getValue().get(Figure.CONTAINER_LOAD, 0)),
                                PartFigures.whole(part.getValue().get(Figure.CONTAINER_MEMORY, 0))))
                        .toList())
                .build();
    }
}
