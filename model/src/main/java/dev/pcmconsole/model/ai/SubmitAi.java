package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Submits a training task. Its target is a connection, whose strategy chooses among the clusters. */
@Buildable
public record SubmitAi(
        String name,
        String adapterId,
        List<Share> clusters,
        Training training,
        String algorithm,
        String card,
        String strategy,
        long replicas,
        String command,
        List<String> parameters,
        Map<String, String> environment)
        implements Action {

    /** The one strategy that reads the weights. */
    public static final String STATIC_WEIGHT = "staticWeight";

    public record Share(String clusterId, String name, long weight) {}

    public boolean weighted() {
        return strategy.equalsIgnoreCase(STATIC_WEIGHT);
    }

    @Override
    public String id() {
        return "task.submitAi";
    }

    @Override
    public Message title() {
        return Message.of("rest.action.submitAi");
    }

    @Override
    public List<Fact> details() {
        String places = clusters.stream()
                .map(share -> share.name() + (weighted() ? " × " + share.weight() : ""))
                .collect(Collectors.joining(", "));
        return Stream.of(
                        new Fact("name", name),
                        new Fact("clusters", places),
                        new Fact("strategy", strategy),
                        new Fact("replicas", Long.toString(replicas)),
                        new Fact("algorithm", algorithm),
                        new Fact("dataset", training.dataset()),
                        new Fact("taskType", training.taskType()),
                        new Fact("resourceType", training.resourceType()),
                        new Fact("card", card),
                        new Fact("variables", String.join(", ", environment.keySet())))
                .filter(fact -> !fact.value().isEmpty())
                .toList();
    }

    /** The command, the parameters and the environment may hold secrets. */
    @Override
    public String toString() {
        return "SubmitAi" + details();
    }
}
