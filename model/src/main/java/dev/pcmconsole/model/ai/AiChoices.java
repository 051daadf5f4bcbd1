package dev.pcmconsole.model.ai;

import java.util.List;

/** What an adapter offers to choose from. A list that the coordinator does not offer is empty. */
public record AiChoices(
        List<String> resourceTypes, List<String> taskTypes, List<String> datasets, List<String> strategies) {
    public static final AiChoices NONE = new AiChoices(List.of(), List.of(), List.of(), List.of());
}
