package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.secret.SecretRef;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a connection's {@code headers}. No mistake quotes a value, since any of them may be a secret. */
final class HeadersParser {
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern VALUE = Pattern.compile("[ -~]+");

    /** These describe the body or the route, and another value would break the exchange. */
    private static final Set<String> RESERVED = Set.of(
            "accept-encoding",
            "connection",
            "content-encoding",
            "content-length",
            "content-type",
            "expect",
            "proxy-authorization",
            "te",
            "transfer-encoding",
            "upgrade");

    private HeadersParser() {}

    static void read(Entry headers, Values values, ConnectionBuilder connection) throws ConfigException {
        if (headers.isEmpty()) {
            return;
        }
        Map<String, String> texts = new LinkedHashMap<>();
        Map<String, SecretRef> secrets = new LinkedHashMap<>();
        Map<String, Integer> lines = new HashMap<>();
        for (Entry header : headers.children(Setting.HEADERS.example()).values()) {
            String name = header.key();
            // Mistakes are reported under "headers", since a wrong name may run on into its value.
            Entry place = new Entry(header.file(), header.line(), headers.key(), header.node());
            checkName(name, place);
            Integer earlier = lines.put(Names.lower(name), header.line());
            if (earlier != null) {
                throw header.mistake(Message.of("config.repeatedKey", String.valueOf(earlier)));
            }
            if (!header.isScalar()) {
                secrets.put(name, values.secret(place, connection.name() + "/" + name));
            } else if (VALUE.matcher(header.text("VALUE")).matches()) {
                texts.put(name, header.text("VALUE"));
            } else {
                throw place.mistake(Message.of("config.header.badValue", name));
            }
        }
        connection.headers(texts).secretHeaders(secrets);
    }

    private static void checkName(String name, Entry place) throws ConfigException {
        String[] halves = name.split("[:=]", 2);
        if (!NAME.matcher(halves[0]).matches()) {
            throw place.mistake(Message.of("config.header.badName"));
        }
        if (halves.length > 1) {
            throw place.mistake(Message.of("config.needsSpace", halves[0]));
        }
        if (RESERVED.contains(Names.lower(name))) {
            throw place.mistake(Message.of("config.header.reserved", name));
        }
    }
}
