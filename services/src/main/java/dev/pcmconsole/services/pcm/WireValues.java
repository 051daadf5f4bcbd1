package dev.pcmconsole.services.pcm;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.system.Memo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the coordinator's loosely typed fields. What cannot be read is unknown. */
public final class WireValues {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("(\\d{1,19})(\\.0*)?");
    private static final Set<String> NO_LIMIT = Set.of("unlimit", "unlimited", "infinite");

    private static final Memo<Optional<Long>> COUNTS = new Memo<>(WireValues::parseCount);

    private WireValues() {}

    public static @Nullable String text(String reported) {
        return Names.blankToNull(reported.strip());
    }

    public static @Nullable String joined(String first, String second) {
        return text(first.strip() + " " + second.strip());
    }

    public static @Nullable Long positive(long reported) {
        return reported > 0 ? reported : null;
    }

    public static @Nullable Long count(String reported) {
        return COUNTS.of(reported).orElse(null);
    }

    private static Optional<Long> parseCount(String reported) {
        Matcher number = WHOLE_NUMBER.matcher(reported.strip());
        long value = number.matches() ? Long.parseUnsignedLong(number.group(1)) : -1;
        return value < 0 ? Optional.empty() : Optional.of(value);
    }

    public static @Nullable Limit limit(String reported) {
        if (NO_LIMIT.contains(Names.lower(reported.strip()))) {
            return Limit.NONE;
        }
        Long value = count(reported);
        return value == null ? null : new Limit(value);
    }

    /** The coordinator knows nothing of nodes that are down, so what is not free counts as used. */
    public static Pool pool(@Nullable Long total, @Nullable Long free) {
        if (total == null || free == null) {
            return new Pool(total, null, free);
        }
        return free >= 0 && free <= total ? Pool.of(total, total - free, free) : new Pool(total, null, null);
    }

    /** Registering again adds records and removes none, so the last record of a name counts. */
    public static <T> Map<String, T> byName(List<T> records, Function<T, String> name, Runnable onNameless) {
        Map<String, T> named = new LinkedHashMap<>();
        for (T record : records) {
            String key = text(name.apply(record));
            if (key == null) {
                onNameless.run();
            } else {
                named.put(key, record);
            }
        }
        return named;
    }
}
