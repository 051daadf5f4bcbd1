package dev.pcmconsole.services.source;

/** Finds the Kubernetes connections of the configuration for other sources. */
public interface Clusters {
    /** Ask again in each round, since the configuration can change. It fails if there is no such connection. */
    KubernetesReads named(String connection) throws SourceException;
}
