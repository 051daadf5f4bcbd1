package dev.pcmconsole.services.demo.net;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** A JSON stream whose calls nest like the document and can be made from lambdas. */
public final class JsonOut {
    private interface Step {
        void run() throws IOException;
    }

    private final JsonGenerator generator;

    JsonOut(JsonGenerator generator) {
        this.generator = generator;
    }

    public JsonOut put(String name, String value) {
        return write(() -> generator.writeStringField(name, value));
    }

    public JsonOut put(String name, long value) {
        return write(() -> generator.writeNumberField(name, value));
    }

    public JsonOut put(String name, boolean value) {
        return write(() -> generator.writeBooleanField(name, value));
    }

    public JsonOut putNull(String name) {
        return write(() -> generator.writeNullField(name));
    }

    /** Writes a value that already is JSON. */
    public JsonOut putRaw(String name, String json) {
        return write(() -> {
            generator.writeFieldName(name);
            generator.writeRawValue(json);
        });
    }

    public JsonOut strings(String name, List<String> values) {
        return array(name, () -> values.forEach(value -> write(() -> generator.writeString(value))));
    }

    public JsonOut object(String name, Runnable fields) {
        write(() -> generator.writeFieldName(name));
        return object(fields);
    }

    public JsonOut object(Runnable fields) {
        write(generator::writeStartObject);
        fields.run();
        return write(generator::writeEndObject);
    }

    public JsonOut array(String name, Runnable elements) {
        write(() -> generator.writeArrayFieldStart(name));
        elements.run();
        return write(generator::writeEndArray);
    }

    /** Writes an array with one object for each item. */
    public <T> JsonOut objects(String name, Collection<T> items, Consumer<T> fields) {
        return array(name, () -> items.forEach(item -> object(() -> fields.accept(item))));
    }

    private JsonOut write(Step step) {
        try {
            step.run();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
