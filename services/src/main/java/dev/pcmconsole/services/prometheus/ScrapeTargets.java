package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the {@code up} series say of the scraped targets. */
final class ScrapeTargets {
    private final Set<Placement> pods = new HashSet<>();
    private final Map<Target, String> downWithPod = new HashMap<>();

    record Target(String job, String instance) {
        static Target of(Map<String, String> series) {
            return new Target(series.getOrDefault("job", ""), series.getOrDefault("instance", ""));
        }
    }

    private record Placement(Target target, String pod) {}

    void add(Samples up) {
        Target target = Target.of(up.labels());
        String pod = up.labels().getOrDefault("pod", "");
        if (!pod.isEmpty()) {
            pods.add(new Placement(target, pod));
        }
        if (up.size() > 0 && up.value(up.size() - 1) == 0) {
            downWithPod.put(target, pod);
        }
    }

    boolean runsIn(Target target, String pod) {
        return pods.contains(new Placement(target, pod));
    }

    boolean isDown(Target target) {
        return downWithPod.containsKey(target);
    }

    /**
     * The GPU exporters whose last scrape failed. A target is one if it had cards, is named like one, or is on an
     * exporter's usual port. Other programs use those ports too, so a port counts only for DCGM and for the families
     * that this server has metrics of.
     */
    List<String> down(List<Exporter> families, Set<Target> hadCards) {
        return downWithPod.entrySet().stream()
                .filter(down -> hadCards.contains(down.getKey())
                        || Stream.concat(families.stream(), Stream.of(Exporters.DCGM))
                                .anyMatch(
                                        family -> family.listensAt(down.getKey().instance()))
                        || Exporters.ALL.stream()
                                .anyMatch(family ->
                                        family.isCalled(down.getKey().job()) || family.isCalled(down.getValue())))
                .map(down -> down.getKey().instance())
                .sorted(Names::compare)
                .toList();
    }
}
