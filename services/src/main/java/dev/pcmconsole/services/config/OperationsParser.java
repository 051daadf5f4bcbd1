package dev.pcmconsole.services.config;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.query.Quantities;
import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Reads the keys {@code alerts}, {@code notify}, {@code history}, {@code wall} and {@code contacts}. */
final class OperationsParser {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration YEAR = Duration.ofDays(366);
    private static final long LEAST_BYTES = 1 << 20;

    private OperationsParser() {}

    static Operations parse(Map<String, Entry> top, Map<String, Connection> connections, Values values)
            throws ConfigException {
        OperationsBuilder result = OperationsBuilder.builder(Operations.DEFAULT);
        Map<AlertRule, Thresholds.Tuning> rules = Map.of();
        Duration clearAfter = Thresholds.DEFAULT.clearAfter();
        for (Entry entry : section(
                top.get("alerts"), "{clearAfter: 1m}", "rules", "clearAfter", "desktop", "webhook", "alertmanager")) {
            switch (entry.key()) {
                case "rules" -> rules = rules(entry);
                case "clearAfter" -> clearAfter = time(entry, Duration.ZERO, DAY, "0s", "1d");
                case "desktop" -> result.desktop(entry.flag());
                case "alertmanager" -> result.alertmanager(alertmanager(entry, connections));
                default -> webhook(entry, values, result);
            }
        }
        Entry notify = top.get("notify");
        if (notify != null
                && notify.flag()
                && result.webhook() == null
                && result.webhookSecret() == null
                && result.alertmanager() == null) {
            throw notify.mistake(Message.of(
                    "alertmanager.config.nobody", "alerts: {webhook: URL}", "alerts: {alertmanager: CONNECTION}"));
        }
        Map<String, Entry> history = history(top.get("history"));
        return result.rules(new Thresholds(rules, clearAfter))
                .notifies(notify != null && notify.flag())
                .retention(retention(history.values()))
                .team(TeamStoreParser.parse(history, values))
                .wall(wall(top.get("wall")))
                .contacts(ContactsParser.parse(top.get("contacts")))
                .build();
    }

    private static String alertmanager(Entry entry, Map<String, Connection> connections) throws ConfigException {
        String name = entry.text("pages");
        Connection named = connections.get(name);
        if (named == null || named.type().role() != SourceRole.ALERTS) {
            throw entry.mistake(Message.of("alertmanager.config.connection", name));
        }
        if (named.readOnly()) {
            throw entry.mistake(Message.of("alertmanager.config.readOnly", name));
        }
        return name;
    }

    private static void webhook(Entry entry, Values values, OperationsBuilder result) throws ConfigException {
        if (!entry.isScalar()) {
            result.webhookSecret(values.secret(entry, "webhook"));
            return;
        }
        HttpUrl url = HttpUrl.parse(entry.text("https://hooks.example.org/pcm"));
        if (url == null || !url.username().isEmpty() || !url.password().isEmpty()) {
            throw entry.mistake(Message.of("alerts.config.webhook"));
        }
        result.webhook(url);
    }

    private static Map<AlertRule, Thresholds.Tuning> rules(Entry section) throws ConfigException {
        Map<String, AlertRule> byKey = new LinkedHashMap<>();
        Stream.of(AlertRule.values()).forEach(rule -> byKey.put(rule.key(), rule));
        Map<AlertRule, Thresholds.Tuning> rules = new EnumMap<>(AlertRule.class);
        for (Entry entry :
                section(section, "{gpuHot: {threshold: 85}}", byKey.keySet().toArray(String[]::new))) {
            AlertRule rule = requireNonNull(byKey.get(entry.key()));
            double threshold = rule.defaults().threshold();
            Duration time = rule.defaults().time();
            String timeKey = rule.counts() ? "within" : "for";
            String[] keys = Double.isNaN(threshold) ? new String[] {timeKey} : new String[] {"threshold", timeKey};
            for (Entry part : section(entry.isScalar() ? null : entry, "{" + timeKey + ": 5m}", keys)) {
                if (part.key().equals(timeKey)) {
                    time = rule.counts()
                            ? time(part, Duration.ofMinutes(1), DAY, "1m", "1d")
                            : time(part, Duration.ZERO, YEAR, "0s", "366d");
                } else {
                    threshold = quantity(
                            part,
                            switch (rule) {
                                case GPU_HOT -> Unit.CELSIUS;
                                case STORAGE_LOW, SERVING_SATURATED, SERVING_ERRORS -> Unit.PERCENT;
                                default -> Unit.COUNT;
                            },
                            0,
                            "10");
                }
            }
            rules.put(rule, new Thresholds.Tuning(!entry.isScalar() || entry.flag(), threshold, time));
        }
        return Map.copyOf(rules);
    }

    private static Map<String, Entry> history(@Nullable Entry section) throws ConfigException {
        List<String> keys = Stream.concat(Stream.of("keep", "maxSize", "replay"), TeamStoreParser.KEYS.stream())
                .toList();
        return section == null || section.isEmpty() ? Map.of() : section.children("{keep: 30d}", keys);
    }

    private static Operations.Retention retention(Collection<Entry> history) throws ConfigException {
        Duration keep = Operations.DEFAULT.retention().keep();
        long bytes = Operations.DEFAULT.retention().bytes();
        Duration replay = Operations.DEFAULT.retention().replay();
        for (Entry entry : history) {
            if (entry.key().equals("keep")) {
                keep = time(entry, Duration.ofHours(1), YEAR, "1h", "366d");
            } else if (entry.key().equals("replay")) {
                replay = time(entry, Duration.ZERO, YEAR, "0s", "366d");
            } else if (entry.key().equals("maxSize")) {
                bytes = (long) quantity(entry, Unit.BYTES, LEAST_BYTES, "256Mi");
            }
        }
        return new Operations.Retention(keep, bytes, replay);
    }

    private static WallPlan wall(@Nullable Entry section) throws ConfigException {
        List<Board> boards = WallPlan.DEFAULT.boards();
        Duration period = WallPlan.DEFAULT.period();
        Map<Integer, List<Board>> screens = new HashMap<>();
        Map<String, String> scope = new HashMap<>();
        for (Entry entry : section(section, "{period: 30s}", "boards", "period", "screens", "participant", "tenant")) {
            switch (entry.key()) {
                case "boards" -> boards = boards(entry);
                case "period" -> period = time(entry, Duration.ofSeconds(5), DAY, "5s", "1d");
                case "screens" -> {
                    for (Entry screen :
                            entry.children("{1: [federation], 2: [gpus]}").values()) {
                        if (!screen.key().matches("[1-9]\\d?")) {
                            throw screen.mistake(Message.of("config.notCount", screen.key(), "1"));
                        }
                        screens.put(Integer.valueOf(screen.key()), boards(screen));
                    }
                }
                default -> scope.put(entry.key(), entry.text("name"));
            }
        }
        return new WallPlan(boards, period, Map.copyOf(screens), scope.get("participant"), scope.get("tenant"));
    }

    private static List<Board> boards(Entry entry) throws ConfigException {
        String example = "[federation, gpus]";
        List<String> names = Stream.of(Board.values()).map(Names::of).toList();
        Set<Board> boards = new LinkedHashSet<>();
        for (Entry item : entry.items(example)) {
            boards.add(Board.values()[names.indexOf(Values.choice(item, names))]);
        }
        if (boards.isEmpty()) {
            throw entry.mistake(Message.of("config.needsList", example));
        }
        return List.copyOf(boards);
    }

    private static Collection<Entry> section(@Nullable Entry entry, String example, String... keys)
            throws ConfigException {
        return entry == null || entry.isEmpty()
                ? List.of()
                : entry.children(example, List.of(keys)).values();
    }

    private static Duration time(Entry entry, Duration least, Duration most, String leastText, String mostText)
            throws ConfigException {
        String text = entry.text("5m");
        double seconds = Quantities.seconds(text).orElse(-1);
        if (seconds < least.toSeconds() || seconds > most.toSeconds()) {
            throw entry.mistake(Message.of("alerts.config.time", text, leastText, mostText));
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private static double quantity(Entry entry, Unit unit, double least, String example) throws ConfigException {
        String text = entry.text(example);
        double value = Quantities.parse(text, unit).orElse(-1);
        if (value < least) {
            throw entry.mistake(Message.of("alerts.config.number", text, least, example));
        }
        return value;
    }
}
