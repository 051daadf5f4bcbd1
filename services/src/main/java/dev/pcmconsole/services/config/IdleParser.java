package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.query.Quantities;
import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code idle: {below: 5, for: 15m}}. */
final class IdleParser {
    private IdleParser() {}

    static IdleRule parse(@Nullable Entry entry) throws ConfigException {
        if (entry == null || entry.isEmpty()) {
            return IdleRule.DEFAULT;
        }
        Map<String, Entry> keys = entry.children("{below: 5, for: 15m}", List.of("below", "for"));
        Entry below = keys.get("below");
        Entry lasting = keys.get("for");
        return new IdleRule(
                below == null ? IdleRule.DEFAULT.belowPercent() : percent(below),
                lasting == null ? IdleRule.DEFAULT.lasting() : length(lasting));
    }

    private static double percent(Entry entry) throws ConfigException {
        String text = entry.text("5");
        double percent = Quantities.parse(text, Unit.PERCENT).orElse(0);
        if (percent <= 0 || percent > 100) {
            throw entry.mistake(Message.of("gpus.config.percent", text));
        }
        return percent;
    }

    private static Duration length(Entry entry) throws ConfigException {
        Duration length = Values.duration(entry);
        if (length.compareTo(IdleRule.LONGEST) > 0) {
            throw entry.mistake(Message.of("gpus.config.tooLong", IdleRule.LONGEST));
        }
        return length;
    }
}
