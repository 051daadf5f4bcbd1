package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.services.secret.Masking;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Masks a Kubernetes manifest, given as YAML or JSON. It is parsed, because a value can be written in many ways. */
final class Manifests {
    private static final Set<String> ENVIRONMENT = Set.of("env", "envs", "environment");

    /** The keys that hold the content of a Secret or a ConfigMap. The latter often holds environment values. */
    private static final Set<String> CONTENT = Set.of("data", "stringData", "binaryData");

    /** This annotation holds a copy of the whole object, secrets included. */
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private final Set<Node> searched = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Node> hidden = Collections.newSetFromMap(new IdentityHashMap<>());

    private Manifests() {}

    /** What cannot be parsed is masked as a whole. */
    static String masked(String manifest) {
        DumperOptions layout = new DumperOptions();
        layout.setSplitLines(false);
        Yaml yaml = new Yaml(layout);
        StringJoiner documents = new StringJoiner("---\n");
        try {
            for (Node document : yaml.composeAll(new StringReader(manifest))) {
                Manifests masking = new Manifests();
                masking.search(document);
                StringWriter written = new StringWriter();
                yaml.serialize(masking.replace(document, new IdentityHashMap<>()), written);
                documents.add(written.toString());
            }
        } catch (YAMLException malformed) {
            return Masking.MASK;
        }
        return documents.toString().strip();
    }

    private void search(Node node) {
        if (!searched.add(node)) {
            return;
        }
        if (node instanceof SequenceNode list) {
            searchArguments(list.getValue());
        } else if (node instanceof MappingNode map) {
            map.getValue().forEach(entry -> searchEntry(textOf(entry.getKeyNode()), entry.getValueNode()));
        }
    }

    private void searchArguments(List<Node> items) {
        String previous = "";
        for (Node item : items) {
            if (previous.matches("--?[\\w-]+") && Masking.isSecretName(previous)) {
                hide(item);
            }
            search(item);
            previous = textOf(item);
        }
    }

    private void searchEntry(String key, Node value) {
        if (ENVIRONMENT.contains(key) && value instanceof SequenceNode variables) {
            variables.getValue().forEach(this::hideVariable);
        } else if (ENVIRONMENT.contains(key)
                || CONTENT.contains(key)
                || key.equals(LAST_APPLIED)
                || (value instanceof ScalarNode && Masking.isSecretName(key))) {
            hide(value);
        } else {
            search(value);
        }
    }

    /** A variable keeps its name, and the reference to where its value is kept. */
    private void hideVariable(Node variable) {
        if (variable instanceof MappingNode map) {
            map.getValue().stream()
                    .filter(entry -> !Set.of("name", "valueFrom").contains(textOf(entry.getKeyNode())))
                    .forEach(entry -> hide(entry.getValueNode()));
        } else {
            hide(variable);
        }
    }

    private void hide(Node node) {
        if (!hidden.add(node)) {
            return;
        }
        if (node instanceof SequenceNode list) {
            list.getValue().forEach(this::hide);
        } else if (node instanceof MappingNode map) {
            map.getValue().forEach(entry -> hide(entry.getValueNode()));
        }
    }

    /** A second pass, since an alias may make a secret of a value that stands earlier under a harmless name. */
    private Node replace(Node node, IdentityHashMap<Node, Node> done) {
        if (node instanceof ScalarNode scalar) {
            String text = hidden.contains(scalar) ? Masking.MASK : Masking.text(scalar.getValue());
            return text.equals(scalar.getValue())
                    ? scalar
                    : new ScalarNode(Tag.STR, text, null, null, scalar.getScalarStyle());
        }
        if (done.put(node, node) == null) {
            if (node instanceof SequenceNode list) {
                list.getValue().replaceAll(item -> replace(item, done));
            } else if (node instanceof MappingNode map) {
                map.getValue()
                        .replaceAll(entry -> new NodeTuple(entry.getKeyNode(), replace(entry.getValueNode(), done)));
            }
        }
        return node;
    }

    private static String textOf(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }
}
