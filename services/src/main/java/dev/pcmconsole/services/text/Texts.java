package dev.pcmconsole.services.text;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.query.Schema;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;

/** All visible text, from the bundles of one language. A key's first word names its bundle. */
public final class Texts {
    private static final String BUNDLES = "dev.pcmconsole.resources.text.";

    private final Locale locale;
    private final Formats formats;
    private final Map<String, ResourceBundle> bundles = new ConcurrentHashMap<>();

    /** The clock gives "now" and the zone in which times are shown. */
    public Texts(Locale locale, Clock clock) {
        this.locale = locale;
        formats = new Formats(this, clock);
    }

    /** The same language, with another "now". */
    public Texts on(Clock clock) {
        return new Texts(locale, clock);
    }

    public Formats formats() {
        return formats;
    }

    public String get(String key, Object... arguments) {
        return get(Message.of(key, arguments));
    }

    public String get(Message message) {
        List<Object> arguments = message.arguments();
        boolean singular = !arguments.isEmpty() && arguments.get(0) instanceof Number count && count.doubleValue() == 1;
        String pattern = (singular ? find(message.key() + ".one") : Optional.<String>empty())
                .or(() -> find(message.key()))
                .orElseThrow(() -> new IllegalArgumentException("No text for " + message.key()));
        if (arguments.isEmpty()) {
            return pattern;
        }
        // Not a regular expression, since a filter may ask for a text of every row.
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int at = pattern.indexOf('{'); at >= 0 && at + 2 < pattern.length(); at = pattern.indexOf('{', at + 1)) {
            int index = pattern.charAt(at + 1) - '0';
            if (index >= 0 && index <= 9 && pattern.charAt(at + 2) == '}') {
                text.append(pattern, copied, at).append(format(arguments.get(index)));
                copied = at + 3;
            }
        }
        return text.append(pattern, copied, pattern.length()).toString();
    }

    /** The word for a constant, under {@code word.<type>.<constant>}. */
    public String word(Enum<?> constant) {
        return get("word." + constant.getDeclaringClass().getSimpleName() + "." + Names.of(constant));
    }

    /** The heading of a field or column: {@code field.<table>.<name>}, else {@code field.<name>}. */
    public String field(RowKind kind, String name) {
        return find("field." + Names.of(kind) + "." + name).orElseGet(() -> get("field." + name));
    }

    /** A table of rows that are not in the fleet has its headings in its own bundle: {@code <table>.field.<name>}. */
    public String field(Schema<?> schema, String name) {
        RowKind kind = schema.fleetKind();
        return kind != null
                ? field(kind, name)
                : find(schema.name() + ".field." + name).orElseGet(() -> get("field." + name));
    }

    /** The label of one of an action's details: {@code <bundle of its title>.fact.<name>}, else the name itself. */
    public String label(Fact detail, Action action) {
        return find(bundleOf(action.title().key()) + ".fact." + detail.name()).orElse(detail.name());
    }

    /** The text of a key that need not exist. */
    public Optional<String> find(String key) {
        ResourceBundle bundle = bundle(bundleOf(key));
        return bundle.containsKey(key) ? Optional.of(bundle.getString(key)) : Optional.empty();
    }

    private static String bundleOf(String key) {
        return key.substring(0, key.indexOf('.'));
    }

    private ResourceBundle bundle(String bundleName) {
        return bundles.computeIfAbsent(
                bundleName,
                name -> ResourceBundle.getBundle(
                        BUNDLES + name,
                        locale,
                        ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES)));
    }

    private String format(Object argument) {
        if (argument instanceof Message inner) {
            return get(inner);
        }
        if (argument instanceof Number number) {
            return formats.number(number);
        }
        if (argument instanceof Duration duration) {
            return formats.duration(duration);
        }
        return argument instanceof Instant time ? formats.fullTime(time) : argument.toString();
    }
}
