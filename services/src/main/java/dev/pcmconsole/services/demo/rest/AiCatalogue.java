package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.List;
import java.util.Locale;

/** What the AI clusters offer to choose from. */
final class AiCatalogue {
    static final List<String> STRATEGIES =
            List.of("replication", "staticWeight", "resourcesPricing", "dynamicResources", "dataLocality", "random");
    static final List<String> RESOURCE_TYPES = List.of("cpu", "computeCard");
    static final List<String> TASK_TYPES = List.of("pytorch", "tensorflow");
    static final List<String> DATASETS = List.of("mnist", "cifar10", "imageNet", "chest-xray", "普通话语料");

    private AiCatalogue() {}

    /** The cluster's own model of card, and a generic name that lets one task span clusters with different cards. */
    static List<String> cards(SitePlan plan) {
        return List.of(card(plan), "GPU");
    }

    static String card(SitePlan plan) {
        return plan.gpu().shortName().toUpperCase(Locale.ROOT);
    }

    static List<String> algorithms(String dataset) {
        return switch (dataset) {
            case "mnist" -> List.of("cnn", "mlp");
            case "普通话语料" -> List.of("conformer", "transducer");
            default -> DATASETS.contains(dataset) ? List.of("resnet50", "vit-base") : List.of();
        };
    }

    static String oneOf(List<String> choices, String what, String chosen) {
        if (!choices.contains(chosen)) {
            throw Refusal.failed(what + " \"" + chosen + "\" is not offered");
        }
        return chosen;
    }
}
