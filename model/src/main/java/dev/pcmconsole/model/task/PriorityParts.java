package dev.pcmconsole.model.task;

import java.util.Map;

/** What a waiting job's priority in one queue is made of. The parts add up to the total, but for rounding. */
public record PriorityParts(String queue, long total, Map<Factor, Long> parts) {
    public enum Factor {
        SITE,
        AGE,
        ASSOCIATION,
        FAIR_SHARE,
        SIZE,
        QUEUE,
        QOS,
        NICE,
        RESOURCES
    }
}
