package dev.pcmconsole.services.nvidiasmi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import okio.ByteString;
import org.w3c.dom.Element;

/** Records the calls of another runner. */
record TracedSmi(SmiRunner runner, Trace trace) implements SmiRunner {
    private static final Expected XML = Expected.of("""
            gpu{uuid minor_number processes pci{rx_util tx_util ...} gpu_power_readings|power_readings ...} ...""");

    @Override
    public Output run(List<String> arguments) throws SourceException {
        try (Trace.Call call =
                trace.begin(() -> "nvidia-smi " + String.join(" ", arguments).replaceAll("=\\S*", ""))) {
            Output output = runner.run(arguments);
            if (trace.isOn()) {
                ByteString bytes = ByteString.encodeUtf8(output.text());
                call.status("exit " + output.exitCode());
                call.body(bytes);
                if (arguments.contains("--format=csv") && output.text().contains("uuid")) {
                    String optional = SmiCsv.OPTIONAL.stream()
                            .map(names -> String.join("|", names) + "?")
                            .collect(Collectors.joining(" "));
                    call.expect(Expected.of(String.join(" ", SmiCsv.FIELDS) + " " + optional));
                    call.tree(bytes.size(), () -> rows(output.text()));
                }
                SmiXml.root(output.text()).ifPresent(root -> {
                    call.expect(XML);
                    call.tree(bytes.size(), () -> tree(root, 0));
                });
            }
            return output;
        }
    }

    @Override
    public String ps(List<String> words) throws SourceException {
        try (Trace.Call call = trace.begin(() -> "ps")) {
            String output = runner.ps(words);
            call.status("answered");
            call.body(ByteString.encodeUtf8(output));
            return output;
        }
    }

    /** A line that is no row, such as a warning, stays a text. */
    private static JsonNode rows(String table) {
        ArrayNode rows = Json.MAPPER.createArrayNode();
        List<String> header = List.of();
        for (String line : table.lines().toList()) {
            List<String> cells = SmiCsv.cells(line);
            if (cells.contains("uuid")) {
                header = SmiCsv.header(cells);
            } else if (cells.size() == header.size()) {
                ObjectNode row = rows.addObject();
                Iterator<String> next = cells.iterator();
                header.forEach(field -> row.put(field, next.next()));
            } else {
                rows.add(line);
            }
        }
        return rows;
    }

    /** Of elements that repeat, the last stands for all. */
    private static JsonNode tree(Element element, int depth) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        SmiXml.children(element)
                .filter(any -> depth < ReplyLimits.DEPTH)
                .forEach(child -> object.set(child.getNodeName(), tree(child, depth + 1)));
        return object.isEmpty() ? TextNode.valueOf(element.getTextContent().strip()) : object;
    }
}
