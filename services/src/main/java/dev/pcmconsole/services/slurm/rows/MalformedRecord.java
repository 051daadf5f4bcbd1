package dev.pcmconsole.services.slurm.rows;

import com.fasterxml.jackson.databind.JsonNode;

/** A record that cannot become a row. */
final class MalformedRecord extends Exception {
    private static final long serialVersionUID = 1;

    private final String field;

    MalformedRecord(String name, JsonNode value) {
        super(name, null, false, false);
        // A server's text is not quoted: it could be of any length, and hold anything.
        this.field = name + " = " + (value.isMissingNode() ? "?" : sketch(value));
    }

    /** The field at fault and the shape of its value, such as {@code cpus = […]}. It needs no translation. */
    String field() {
        return field;
    }

    private static String sketch(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> "{…}";
            case ARRAY -> "[…]";
            case STRING -> value.asText().isEmpty() ? "\"\"" : "\"…\"";
            default -> value.asText();
        };
    }
}
