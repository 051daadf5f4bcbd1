package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** One value in a kubeconfig, or an absent one. Scalars stay as written, so a token such as 007 is no number. */
final class KubeconfigNode {
    /** A file with hundreds of clusters, each with its certificates, passes the library's own limits. */
    private static final int MOST_CHARACTERS = 50_000_000;

    private static final int MOST_ALIASES = 1000;

    private final Path folder;
    private final @Nullable Node node;

    private KubeconfigNode(Path folder, @Nullable Node node) {
        this.folder = folder;
        this.node = node;
    }

    /** The first document of a file, as kubectl takes it. */
    static KubeconfigNode parse(String text, Path file) throws SourceException {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MOST_CHARACTERS);
        options.setMaxAliasesForCollections(MOST_ALIASES);
        Node root;
        // The parser's own words quote the file, secrets included, so they are never passed on.
        try {
            Iterator<Node> documents =
                    new Yaml(options).composeAll(new StringReader(asYaml(text))).iterator();
            root = documents.hasNext() ? documents.next() : null;
        } catch (MarkedYAMLException e) {
            int line =
                    requireNonNullElse(e.getProblemMark(), e.getContextMark()).getLine() + 1;
            boolean tab = String.valueOf(e.getProblem()).contains("(TAB)");
            throw SourceException.error(Message.of(
                    tab ? "kubernetes.tabInKubeconfig" : "kubernetes.badKubeconfigAt",
                    file.toString(),
                    String.valueOf(line)));
        } catch (YAMLException e) {
            throw SourceException.error(Message.of("kubernetes.badKubeconfig", file.toString()));
        }
        if (root != null && !(root instanceof MappingNode) && !root.getTag().equals(Tag.NULL)) {
            throw SourceException.error(Message.of("kubernetes.badKubeconfig", file.toString()));
        }
        return new KubeconfigNode(requireNonNull(file.toAbsolutePath().getParent()), root);
    }

    /** JSON is YAML too, but only without its tabs and some of its escapes, which writing it anew removes. */
    private static String asYaml(String text) {
        try {
            return text.stripLeading().startsWith("{")
                    ? Json.MAPPER.readTree(text).toString()
                    : text;
        } catch (JsonProcessingException flowStyleYaml) {
            return text;
        }
    }

    /** Where the relative paths of its file start. */
    Path folder() {
        return folder;
    }

    KubeconfigNode get(String key) {
        return fields().getOrDefault(key, new KubeconfigNode(folder, null));
    }

    /** The scalar as it is written; empty for anything else. */
    String value() {
        return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL) ? scalar.getValue() : "";
    }

    @Nullable
    String text(String key) {
        return Names.blankToNull(get(key).value());
    }

    boolean flag(String key) {
        return get(key).value().matches("(?i)true|yes|y|on");
    }

    List<KubeconfigNode> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new KubeconfigNode(folder, item))
                        .toList()
                : List.of();
    }

    List<String> values() {
        return items().stream().map(KubeconfigNode::value).toList();
    }

    Map<String, KubeconfigNode> fields() {
        Map<String, KubeconfigNode> fields = new LinkedHashMap<>();
        addFields(node, fields, Collections.newSetFromMap(new IdentityHashMap<>()));
        return fields;
    }

    /** A mapping's own keys win over those merged in with {@code <<}. {@code seen} ends a merge that includes itself. */
    private void addFields(@Nullable Node from, Map<String, KubeconfigNode> fields, Set<Node> seen) {
        if (!(from instanceof MappingNode mapping) || !seen.add(mapping)) {
            return;
        }
        Map<String, KubeconfigNode> own = new LinkedHashMap<>();
        for (NodeTuple field : mapping.getValue()) {
            if (field.getKeyNode() instanceof ScalarNode key && !key.getTag().equals(Tag.MERGE)) {
                own.put(key.getValue(), new KubeconfigNode(folder, field.getValueNode()));
            }
        }
        own.forEach(fields::putIfAbsent);
        for (NodeTuple field : mapping.getValue()) {
            if (field.getKeyNode().getTag().equals(Tag.MERGE)) {
                Node merged = field.getValueNode();
                (merged instanceof SequenceNode several ? several.getValue() : List.of(merged))
                        .forEach(each -> addFields(each, fields, seen));
            }
        }
    }
}
