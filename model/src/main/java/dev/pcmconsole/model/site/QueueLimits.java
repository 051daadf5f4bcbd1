package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Limit;
import org.jspecify.annotations.Nullable;

/** What a queue admits. Null is unknown. */
@Buildable
public record QueueLimits(
        @Nullable Limit wallSeconds,
        @Nullable Long minNodes,
        @Nullable Limit maxNodes,
        @Nullable Long minCpus,
        @Nullable Limit maxCpusPerUser,
        @Nullable Limit maxCpusPerNode,
        @Nullable Limit maxGpusPerJob,
        @Nullable Limit maxDcusPerJob) {
    public static final QueueLimits UNKNOWN = new QueueLimits(null, null, null, null, null, null, null, null);
}
