package dev.pcmconsole.services.demo.rest;

import java.util.List;
import java.util.function.Consumer;

/** Writes the {@code data} member of a successful answer. */
interface Payload {
    Payload NONE = out -> out.json().putNull("data");

    void write(RestOut out);

    static Payload object(Consumer<RestOut> fields) {
        return out -> out.json().object("data", () -> fields.accept(out));
    }

    static Payload names(String field, List<String> names) {
        return object(out -> out.strings(field, names));
    }
}
