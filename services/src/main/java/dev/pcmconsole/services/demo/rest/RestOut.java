package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.world.Times;
import java.util.List;
import java.util.function.Consumer;

/** Writes fields in the dialect that the variant chooses. */
record RestOut(JsonOut json, Variant variant) {
    RestOut status(int code, String text) {
        json.put("code", code).put(variant.has(Quirk.REST_MESSAGE_KEY) ? "message" : "msg", text);
        return this;
    }

    RestOut id(String name, long id) {
        if (variant.has(Quirk.REST_IDS_AS_NUMBERS)) {
            json.put(name, id);
        } else {
            json.put(name, Long.toString(id));
        }
        return this;
    }

    RestOut text(String name, String value) {
        return unlessOmitted(value.isEmpty(), () -> json.put(name, value));
    }

    RestOut number(String name, long value) {
        return unlessOmitted(value == 0, () -> json.put(name, value));
    }

    RestOut time(String name, long time) {
        String zoneless = time == 0 ? "0001-01-01 00:00:00" : Times.zoneless(time);
        return text(name, variant.has(Quirk.REST_ZONELESS_TIMES) ? zoneless : Times.rfc3339(time));
    }

    RestOut strings(String name, List<String> values) {
        return listOrNull(name, values.isEmpty(), () -> json.strings(name, values));
    }

    <T> RestOut list(String name, List<T> items, Consumer<T> fields) {
        return listOrNull(name, items.isEmpty(), () -> json.objects(name, items, fields));
    }

    private RestOut listOrNull(String name, boolean empty, Runnable write) {
        return unlessOmitted(empty, empty ? () -> json.putNull(name) : write);
    }

    private RestOut unlessOmitted(boolean empty, Runnable write) {
        if (!empty || !variant.has(Quirk.REST_OMIT_EMPTY)) {
            write.run();
        }
        return this;
    }
}
