package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import java.time.Duration;
import java.util.List;

/**
 * Cordons a Kubernetes node and evicts exactly the pods that were shown.
 *
 * @param remarks what stays on the node, and what the preview could not tell
 * @param timeLimit how long it waits for budgets to let go and for pods to end
 */
public record DrainByEviction(List<Hit> workloads, List<Message> remarks, Duration timeLimit) implements Action {
    /** {@code name} is {@code namespace/pod}, and {@code ref} is opaque to all but the source. */
    public record Pod(String name, String ref) {}

    /**
     * A workload that has pods on the node.
     *
     * @param losses what cannot be undone, such as a pod that nothing makes anew
     * @param cautions what may delay the drain, or reach beyond the node
     */
    public record Hit(String name, List<Pod> pods, List<Message> losses, List<Message> cautions) {}

    public List<Pod> pods() {
        return workloads.stream().flatMap(hit -> hit.pods().stream()).toList();
    }

    public boolean losesSomething() {
        return workloads.stream().anyMatch(hit -> !hit.losses().isEmpty());
    }

    @Override
    public String id() {
        return "node.drainByEviction";
    }

    @Override
    public Message title() {
        return Message.of("kubeaction.drain.title");
    }

    @Override
    public List<Fact> details() {
        return List.of(new Fact("pods", String.valueOf(pods().size())));
    }
}
