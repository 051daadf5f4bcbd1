package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a list from the server now, a page at a time, and keeps only the objects that a write is about. */
public final class Listing {
    private static final int PAGE = 100;
    private static final int MOST_PAGES = 1000;

    private Listing() {}

    public static List<JsonNode> of(
            ApiServer server, ApiKind kind, String namespace, Map<String, String> selectors, Predicate<JsonNode> wanted)
            throws SourceException {
        List<JsonNode> found = new ArrayList<>();
        Map<String, String> query = new TreeMap<>(selectors);
        query.put("limit", String.valueOf(PAGE));
        for (int pages = 0; pages < MOST_PAGES; pages++) {
            JsonNode page = server.tree(server.path(kind, namespace), query);
            KubernetesReads.items(page).valueStream().filter(wanted).forEach(found::add);
            String next = page.at("/metadata/continue").asText();
            if (next.isEmpty()) {
                return found;
            }
            query.put("continue", next);
        }
        throw SourceException.error(Message.of("kubernetes.tooManyPages", MOST_PAGES));
    }

    /** The objects of a kind that name this one as an owner, whether or not as their controller. */
    public static List<JsonNode> ownedBy(ApiServer server, ApiKind kind, Ref owner, Map<String, String> selectors)
            throws SourceException {
        return of(
                server,
                kind,
                owner.namespace(),
                selectors,
                object -> object.at("/metadata/ownerReferences")
                        .valueStream()
                        .anyMatch(reference -> reference.path("uid").asText().equals(owner.uid())));
    }

    /** An object's {@code spec.selector} in the form that a query takes. */
    public static String selectorOf(JsonNode object) {
        JsonNode selector = object.at("/spec/selector");
        return Stream.concat(
                        selector.path("matchLabels")
                                .propertyStream()
                                .map(label ->
                                        label.getKey() + "=" + label.getValue().asText()),
                        selector.path("matchExpressions").valueStream().map(Listing::requirement))
                .collect(Collectors.joining(","));
    }

    private static String requirement(JsonNode expression) {
        String key = expression.path("key").asText();
        String operator = Names.lower(expression.path("operator").asText());
        return switch (operator) {
            case "exists" -> key;
            case "doesnotexist" -> "!" + key;
            default ->
                expression
                        .path("values")
                        .valueStream()
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(",", key + " " + operator + " (", ")"));
        };
    }
}
