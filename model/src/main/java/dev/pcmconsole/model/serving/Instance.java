package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Buildable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pod of a job.
 *
 * @param status as kubectl words it
 * @param gpus the cards that it holds now, a fraction for a share of one
 * @param cards the keys of the measured cards that name it as their owner; set by the merge, like {@code gpuLoad}
 */
@Buildable
public record Instance(
        String name,
        String status,
        boolean ready,
        int readyContainers,
        int totalContainers,
        int restarts,
        @Nullable String node,
        @Nullable String nodeIp,
        @Nullable String ip,
        @Nullable Instant created,
        double gpus,
        double gpuMemoryGiB,
        double gpuCorePercent,
        List<String> cards,
        @Nullable Double gpuLoad) {}
