package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.serving.LabelSelector;
import dev.pcmconsole.services.kubernetes.api.Listing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Foretells which disruption budgets will hold a drain up. A dry run cannot, since it uses up no budget. */
record Budgets(List<JsonNode> budgets, List<JsonNode> leaving) {
    /** What the budgets that cover these pods mean for their eviction. */
    List<Message> cautions(List<JsonNode> pods) {
        if (pods.stream()
                .anyMatch(pod ->
                        budgets.stream().filter(budget -> covers(budget, pod)).count() > 1)) {
            return List.of(Message.of("kubeaction.drain.severalBudgets"));
        }
        return budgets.stream()
                .filter(budget -> pods.stream().anyMatch(pod -> covers(budget, pod)))
                .flatMap(budget -> caution(budget).stream())
                .toList();
    }

    private Optional<Message> caution(JsonNode budget) {
        String name = budget.at("/metadata/name").asText();
        long covered = leaving.stream().filter(pod -> covers(budget, pod)).count();
        long allowed = budget.at("/status/disruptionsAllowed").asLong();
        if (covered <= allowed) {
            return Optional.empty();
        }
        long expected = budget.at("/status/expectedPods").asLong();
        return Optional.of(
                expected > 0 && budget.at("/status/desiredHealthy").asLong() >= expected
                        ? Message.of("kubeaction.drain.budgetNever", name)
                        : Message.of("kubeaction.drain.budgetWaits", name, allowed, covered));
    }

    /** A pod that is pending, or already ending, is never held back. */
    private static boolean covers(JsonNode budget, JsonNode pod) {
        Map<String, String> labels = pod.at("/metadata/labels")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, label -> label.getValue().asText()));
        return budget.at("/metadata/namespace").equals(pod.at("/metadata/namespace"))
                && budget.at("/spec/selector").isObject()
                && !pod.at("/status/phase").asText().equals("Pending")
                && !pod.path("metadata").hasNonNull("deletionTimestamp")
                && LabelSelector.parse(Listing.selectorOf(budget))
                        .filter(selector -> selector.test(labels))
                        .isPresent();
    }
}
