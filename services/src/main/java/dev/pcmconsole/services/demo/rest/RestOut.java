package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.world.Times;
import java.util.List;
import java.util.function.Consumer;

/** Writes fields in the dialect that the options choose. */
record RestOut(JsonOut json, DemoOptions options) {
    RestOut status(int code, String text) {
        json.put("code", code).put(options.has(DemoSwitch.REST_MESSAGE_KEY) ? "message" : "msg", text);
        return this;
    }

    RestOut id(String name, long id) {
        if (options.has(DemoSwitch.REST_IDS_AS_NUMBERS)) {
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
        return text(name, options.has(DemoSwitch.REST_ZONELESS_TIMES) ? zoneless : Times.rfc3339(time));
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
        if (!empty || !options.has(DemoSwitch.REST_OMIT_EMPTY)) {
            write.run();
        }
        return this;
    }
}
