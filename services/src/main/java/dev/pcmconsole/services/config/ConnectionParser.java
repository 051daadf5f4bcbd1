package dev.pcmconsole.services.config;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceType;
import java.net.URL;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;

/** Reads one entry of {@code connections}, by the settings that its type declares. */
final class ConnectionParser {
    private static final String EXAMPLE = "- {name: lab, type: slurm, url: \"http://head:6820\"}";
    private static final List<String> COMMON = List.of("name", "type", "refresh", "timeout", "readOnly", "tls");
    static final String FOLLOW = "followMetricsUrls";

    private final List<SourceType> types;
    private final Values values;
    private final boolean followByDefault;

    ConnectionParser(List<SourceType> types, Values values, boolean followByDefault) {
        this.types = types;
        this.values = values;
        this.followByDefault = followByDefault;
    }

    Connection parse(Entry item) throws ConfigException {
        SourceType type = typeOf(item);
        Map<String, Entry> entries = item.children(EXAMPLE, keysOf(List.of(type)));
        Entry nameEntry = required(item, entries, "name", "lab");
        String name = nameEntry.text("lab");
        if (name.contains("/") || name.chars().anyMatch(Character::isISOControl)) {
            throw nameEntry.mistake(Message.of("config.badName"));
        }
        ConnectionBuilder connection = Connection.to(name, type, null)
                .followMetricsUrls(followByDefault)
                .line(item.line());
        for (Entry entry : entries.values()) {
            switch (entry.key()) {
                case "refresh" -> connection.refresh(Values.duration(entry));
                case "timeout" -> connection.timeout(Values.duration(entry));
                case "readOnly" -> connection.readOnly(entry.flag());
                case "tls" -> connection.tls(values.tls(entry));
                case FOLLOW -> connection.followMetricsUrls(entry.flag());
                default -> {}
            }
        }
        readSettings(item, entries, connection);
        Optional<Message> mistake = connection.type().mistakeIn(connection.build());
        if (mistake.isPresent()) {
            throw item.mistake(mistake.get());
        }
        HttpUrl url = connection.url();
        if (connection.tls() != null && url != null && !url.isHttps()) {
            throw requireNonNull(entries.get("tls")).mistake(Message.of("config.tlsWithoutHttps"));
        }
        return connection.build();
    }

    private void readSettings(Entry item, Map<String, Entry> entries, ConnectionBuilder connection)
            throws ConfigException {
        Map<String, String> texts = new HashMap<>();
        Map<String, Duration> durations = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        Map<String, List<String>> lists = new HashMap<>();
        for (Setting setting : connection.type().allSettings()) {
            String key = setting.key();
            String example = setting.example();
            Entry entry = setting.required() ? required(item, entries, key, example) : entries.get(key);
            if (entry == null) {
                continue;
            }
            switch (setting.kind()) {
                case URL -> {
                    if (key.equals("url")) {
                        connection.url(Values.url(entry, example));
                    } else {
                        texts.put(key, Values.url(entry, example).toString());
                    }
                }
                case ADDRESS -> connection.url(Values.address(entry, example, connection.tls() != null));
                case TEXT -> texts.put(key, entry.text(example));
                case CHOICE -> texts.put(key, Values.choice(entry, setting.choices()));
                case ZONE -> texts.put(key, Values.zone(entry, example));
                case PATH -> texts.put(key, values.path(entry).toString());
                case NAMES -> lists.put(key, Values.names(entry, example));
                case URLS -> lists.put(key, Values.urls(entry, example));
                case HOSTS -> lists.put(key, Values.hosts(entry, example));
                case COMMAND -> lists.put(key, values.argv(entry));
                case FLAG -> texts.put(key, String.valueOf(entry.flag()));
                case COUNT -> counts.put(key, Values.count(entry, example));
                case DURATION -> durations.put(key, Values.duration(entry));
                case SECRET -> {
                    SecretRef secret = values.secret(entry, connection.name());
                    if (setting.equals(Setting.PASSWORD)) {
                        connection.password(secret);
                    } else {
                        connection.token(secret);
                    }
                }
                case ROUTE -> texts.put(key, RoutesParser.path(entry, example));
                case ROUTES -> connection.routes(RoutesParser.paths(entry, setting));
                case LOGS -> connection.logs(values.logs(entry));
                case HEADERS -> HeadersParser.read(entry, values, connection);
                case SSH -> connection.ssh(values.ssh(entry, entries.containsKey("hosts")));
                case LABELS -> connection.selector(Values.labels(entry, example));
            }
        }
        connection.texts(texts).durations(durations).counts(counts).lists(lists);
    }

    private SourceType typeOf(Entry item) throws ConfigException {
        List<String> names = types.stream().map(SourceType::name).toList();
        Map<String, Entry> entries = item.children(EXAMPLE);
        if (!entries.containsKey("type")) {
            // A misspelt "type" is the likelier mistake, and gets the better message.
            item.children(EXAMPLE, keysOf(types));
        }
        return types.get(
                names.indexOf(Values.choice(required(item, entries, "type", String.join(" | ", names)), names)));
    }

    private static Set<String> keysOf(List<SourceType> types) {
        Set<String> keys = new LinkedHashSet<>(COMMON);
        for (SourceType type : types) {
            type.allSettings().forEach(setting -> keys.add(setting.key()));
            if (type.role() == SourceRole.COORDINATOR) {
                keys.add(FOLLOW);
            }
        }
        return keys;
    }

    private static Entry required(Entry item, Map<String, Entry> entries, String key, String example)
            throws ConfigException {
        Entry entry = entries.get(key);
        if (entry == null) {
            throw item.lacks(key, example);
        }
        return entry;
    }
}
