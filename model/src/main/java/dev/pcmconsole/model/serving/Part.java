package dev.pcmconsole.model.serving;

/**
 * A Kubernetes object that belongs to a job.
 *
 * @param note its state in a few characters, such as {@code 2/3} or {@code ClusterIP 10.96.0.7}
 */
public record Part(String kind, String name, String note) {}
