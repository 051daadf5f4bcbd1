package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the annotations in which HAMi, Volcano and Aliyun record a node's cards, and which of them a pod shares. */
public final class SharingAnnotations {
    private static final Pattern REGISTER =
            Pattern.compile("(hami\\.io|4pd\\.io|volcano\\.sh)/node-(\\w+-register|register-.+)");
    private static final Pattern ASSIGNED =
            Pattern.compile("hami\\.io/.+-devices-allocated|(4pd\\.io|volcano\\.sh)/vgpu-ids-new");

    /** A card that a node has registered. {@code memory} is in the scheduler's own unit, and 0 if unknown. */
    public record Card(String id, double memory, boolean healthy) {}

    /** A pod's part of one card. {@code card} is a registered id, or with Aliyun an index. */
    public record Part(String card, double memory) {}

    private SharingAnnotations() {}

    static boolean hasRegister(JsonNode annotations) {
        return values(annotations, REGISTER).findAny().isPresent();
    }

    /** Newer releases write a JSON array, and older ones {@code id,shares,memory,...,healthy:} for each card. */
    static List<Card> cards(JsonNode annotations) {
        return values(annotations, REGISTER)
                .flatMap(text -> text.startsWith("[")
                        ? json(text).valueStream().map(SharingAnnotations::card)
                        : records(text)
                                .map(fields ->
                                        new Card(fields.get(0), number(fields.get(2)), !fields.contains("false"))))
                .filter(card -> !card.id().isEmpty())
                .toList();
    }

    static List<Part> parts(JsonNode annotations) {
        // Aliyun maps each container to the indices of its cards, and older releases name one card.
        List<Part> byIndex = json(annotations
                        .path("scheduler.framework.gpushare.allocation")
                        .asText())
                .valueStream()
                .flatMap(JsonNode::propertyStream)
                .map(card -> new Part(card.getKey(), 0))
                .toList();
        if (!byIndex.isEmpty()) {
            return byIndex;
        }
        String index = Attributes.text(annotations.path("ALIYUN_COM_GPU_MEM_IDX"));
        if (index != null) {
            return List.of(new Part(index, 0));
        }
        // The others write "id,vendor,memory,cores:" for each card. HAMi adds a MIG slice's place to the id in
        // brackets.
        return values(annotations, ASSIGNED)
                .flatMap(SharingAnnotations::records)
                .map(fields -> new Part(fields.get(0).replaceFirst("\\[.*", ""), number(fields.get(2))))
                .toList();
    }

    /** The names of the fields are in either case, depending on the vendor's plugin. */
    private static Card card(JsonNode card) {
        return new Card(
                field(card, "id").asText(),
                field(card, "devmem").asDouble(),
                field(card, "health").asBoolean());
    }

    private static JsonNode field(JsonNode object, String name) {
        return object.propertyStream()
                .filter(field -> Names.lower(field.getKey()).equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static Stream<String> values(JsonNode annotations, Pattern names) {
        return annotations
                .propertyStream()
                .filter(annotation -> names.matcher(annotation.getKey()).matches())
                .map(annotation -> annotation.getValue().asText().strip());
    }

    private static Stream<List<String>> records(String text) {
        return Stream.of(text.split("[:;]"))
                .map(record -> List.of(record.split(",")))
                .filter(fields -> fields.size() >= 3);
    }

    private static double number(String text) {
        return text.matches("\\d{1,15}") ? Long.parseLong(text) : 0;
    }

    /** Anyone who may edit an object can write its annotations, so one that is unreadable just says nothing. */
    private static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JsonProcessingException unreadable) {
            return MissingNode.getInstance();
        }
    }
}
