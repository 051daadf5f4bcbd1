package dev.pcmconsole.services.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.services.secret.Masking;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The one JSON reader, with its bounds. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(ReplyLimits.DEPTH)
                            .maxStringLength(ReplyLimits.TREE_CHARACTERS)
                            .build())
                    .build())
            .registerModule(new SimpleModule().addDeserializer(JsonNode.class, new BoundedTrees()));

    private static final JsonFactory STREAMS = new SkippingParser.Factory(MAPPER);
    private static final int MOST_FACTS = 2000;

    private Json() {}

    /**
     * Streams JSON from a server or a program. A byte that is not UTF-8 becomes U+FFFD: Slurm passes a job's name on
     * in whatever encoding its owner typed it, and one such name must not spoil the whole list.
     */
    public static JsonParser parser(InputStream bytes) throws IOException {
        return STREAMS.createParser(new RepairedUtf8(bytes));
    }

    /** The value at whose first token the parser stands. It costs far less than the mapper's way, which counts for small values. */
    public static JsonNode tree(JsonParser parser) throws IOException {
        return BoundedTrees.read(parser);
    }

    /** Every field that has a value, named by its path, with secrets and environment values masked. */
    public static List<Fact> facts(JsonNode record) {
        List<Fact> facts = new ArrayList<>();
        collect("", record, facts);
        return facts;
    }

    private static void collect(String path, JsonNode node, List<Fact> facts) {
        if (facts.size() >= MOST_FACTS || node.isNull() || (node.isContainerNode() && node.isEmpty())) {
            return;
        }
        String name = path.substring(path.lastIndexOf('.') + 1);
        if (name.matches("(?i)env|envs|environment") || (node.isContainerNode() && Masking.isSecretName(name))) {
            facts.add(new Fact(path, Masking.MASK));
        } else if (node.isObject()) {
            node.properties()
                    .forEach(field ->
                            collect((path.isEmpty() ? "" : path + ".") + field.getKey(), field.getValue(), facts));
        } else if (node.isArray() && !node.valueStream().allMatch(JsonNode::isValueNode)) {
            for (int i = 0; i < node.size(); i++) {
                collect(path + "[" + i + "]", node.get(i), facts);
            }
        } else {
            String value = node.isArray()
                    ? node.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
                    : node.asText();
            if (!value.isEmpty()) {
                facts.add(Masking.fact(path, value));
            }
        }
    }
}
