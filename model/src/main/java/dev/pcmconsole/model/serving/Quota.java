package dev.pcmconsole.model.serving;

import org.jspecify.annotations.Nullable;

/**
 * One limit of a namespace's ResourceQuota.
 *
 * @param source the connection that reports it
 * @param used null until the cluster has counted it
 */
public record Quota(
        String source,
        String namespace,
        String name,
        String resource,
        double hard,
        @Nullable Double used) {
    public boolean inBytes() {
        return resource.endsWith("memory") || resource.endsWith("storage") || resource.contains("hugepages-");
    }
}
