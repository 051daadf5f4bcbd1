package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Exchange;
import dev.pcmconsole.services.demo.net.JsonIn;
import dev.pcmconsole.services.demo.net.Variant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** One request to a route, with the values of the route's path parameters. */
record Call(Exchange exchange, Map<String, String> pathValues, Variant variant) {
    /** A required parameter of the path or the query. */
    String string(String name) {
        return Optional.ofNullable(pathValues.get(name))
                .or(() -> exchange.parameter(name))
                .orElseThrow(() -> Refusal.unset(name));
    }

    long integer(String name) {
        try {
            return Long.parseLong(string(name));
        } catch (NumberFormatException e) {
            throw Refusal.mismatch(name);
        }
    }

    /** Whether a value passes the optional filter of that name. */
    boolean wants(String name, String value) {
        return exchange.parameter(name).map(value::equals).orElse(true);
    }

    boolean wantsPart(String name, String value) {
        return exchange.parameter(name).map(value::contains).orElse(true);
    }

    /** Like go-zero, it overlooks a body that is chunked or not declared as JSON. */
    Body body() {
        boolean seen = exchange.header("Content-Type").contains("application/json")
                && exchange.header("Content-Length").matches("[1-9]\\d*");
        return new Body(
                JsonIn.object(seen ? exchange.body() : "{}").orElseThrow(() -> Refusal.badInput("invalid JSON")));
    }

    /** The page that the call asks for. The size is capped, but echoed as asked, so only the total can be trusted. */
    <T> Payload page(List<T> all, BiConsumer<RestOut, T> fields) {
        long number = integer("pageNum");
        long asked = integer("pageSize");
        if (number < 1 || asked < 1) {
            throw Refusal.badInput("pageNum and pageSize must be positive");
        }
        long size = Math.min(asked, variant.maxPageSize());
        List<T> page = all.stream()
                .skip(Math.min(number - 1, all.size()) * size)
                .limit(size)
                .toList();
        return Payload.object(out -> out.list("list", page, item -> fields.accept(out, item))
                .number("total", all.size())
                .number("pageNum", number)
                .number("pageSize", asked));
    }
}
