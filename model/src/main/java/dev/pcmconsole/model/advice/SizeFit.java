package dev.pcmconsole.model.advice;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a cluster offers a size of training job that covers what a job asks of each node. A size on offer does not
 * show that there is room for it.
 *
 * @param size the smallest that covers it, or null if none does
 */
public record SizeFit(Participant cluster, @Nullable JobSize size, Fit.Verdict verdict, Message why) {
    /** Of the other clusters that list sizes, those with a fitting one first. A task that states no request gets none. */
    public static List<SizeFit> rank(Task task, Fleet fleet) {
        if ((task.cpus() == null && task.gpus() == null) || WaitReasons.neverStarts(task)) {
            return List.of();
        }
        Demand demand = Demand.of(task);
        Freshness freshness = Freshness.of(fleet);
        return fleet.participants().stream()
                .filter(row -> !sizesOf(row).isEmpty() && !task.isOn(row.key()))
                .map(row -> of(demand, row, freshness.isStale(row)))
                .sorted(Comparator.comparing(SizeFit::verdict).thenComparing(fit -> fit.cluster.key()))
                .toList();
    }

    private static SizeFit of(Demand demand, Participant row, boolean stale) {
        JobSize size = sizesOf(row).stream()
                .filter(any -> covers(any, demand))
                .findFirst()
                .orElse(null);
        if (size == null) {
            return new SizeFit(row, null, Fit.Verdict.NEVER, Message.of("advice.fit.noSize"));
        }
        if (stale) {
            return new SizeFit(row, size, Fit.Verdict.UNKNOWN, Message.of("advice.fit.stale"));
        }
        Long free = row.gpus().free();
        long needed = size.cards() * demand.nodes();
        if (free == null || needed == 0) {
            return new SizeFit(row, size, Fit.Verdict.UNKNOWN, Message.of("advice.fit.size"));
        }
        return free < needed
                ? new SizeFit(
                        row, size, Fit.Verdict.LATER, Message.of("advice.fit.short", free, demand.gpuPhrase(needed)))
                : new SizeFit(row, size, Fit.Verdict.UNKNOWN, Message.of("advice.fit.sizeAndCards", free));
    }

    private static List<JobSize> sizesOf(Participant row) {
        Cluster cluster = row.cluster();
        return cluster == null ? List.of() : cluster.sizesFor(JobSize.Purpose.TRAINING);
    }

    private static boolean covers(JobSize size, Demand demand) {
        boolean computes = size.cards() > 0 || size.amount(Usage.Kind.CPU) != null;
        return computes
                && size.cards() >= demand.cardsPerNode()
                && (demand.cardsPerNode() == 0
                        || size.part(Usage.Kind.CARD)
                                .filter(card -> suits(card, demand.gpuModel()))
                                .isPresent())
                && Room.covers(size.amount(Usage.Kind.CPU), demand.cpusPerNode())
                && Room.covers(size.amount(Usage.Kind.MEMORY), demand.memoryPerNode());
    }

    /** A job that asks for any GPU cannot be taken to run on another kind of card, such as an NPU. */
    private static boolean suits(Usage card, @Nullable String models) {
        return models == null
                ? card.type().equalsIgnoreCase("gpu")
                : Stream.of(models.split(",", -1))
                        .anyMatch(model -> GpuModels.hasWord(card.name(), Names.lower(model.strip())));
    }
}
