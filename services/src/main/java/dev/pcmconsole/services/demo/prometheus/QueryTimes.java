package dev.pcmconsole.services.demo.prometheus;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.demo.net.Exchange;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the time parameters of a query. */
final class QueryTimes {
    private static final int MAX_POINTS = 11_000;
    private static final Pattern SECONDS = Pattern.compile("-?\\d{1,15}(\\.\\d*)?([eE]\\+?\\d)?");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private QueryTimes() {}

    static Steps instant(Exchange exchange, long nowMillis) {
        return new Steps(exchange.parameter("time").isPresent() ? time(exchange, "time") : nowMillis, 1, 1);
    }

    static Steps range(Exchange exchange) {
        long start = time(exchange, "start");
        long end = time(exchange, "end");
        long step = step(exchange.parameter("step").orElse(""));
        if (end < start) {
            throw new BadQuery("invalid parameter \"end\": end timestamp must not be before start time");
        }
        if (step <= 0) {
            throw new BadQuery("invalid parameter \"step\": the step must be positive");
        }
        if ((end - start) / step > MAX_POINTS) {
            throw new BadQuery("exceeded maximum resolution of 11,000 points per timeseries");
        }
        return new Steps(start, step, (int) ((end - start) / step) + 1);
    }

    private static long time(Exchange exchange, String name) {
        String text = exchange.parameter(name).orElse("");
        try {
            return SECONDS.matcher(text).matches()
                    ? millis(text)
                    : OffsetDateTime.parse(text).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            throw new BadQuery(
                    "invalid parameter \"" + name + "\": cannot parse \"" + text + "\" to a valid timestamp");
        }
    }

    private static long step(String text) {
        Matcher duration = DURATION.matcher(text);
        if (duration.matches()) {
            return Long.parseLong(duration.group(1)) * requireNonNull(UNIT_MILLIS.get(duration.group(2)));
        }
        if (!SECONDS.matcher(text).matches()) {
            throw new BadQuery("invalid parameter \"step\": cannot parse \"" + text + "\" to a valid duration");
        }
        return millis(text);
    }

    private static long millis(String seconds) {
        return Math.round(Double.parseDouble(seconds) * 1000);
    }
}
