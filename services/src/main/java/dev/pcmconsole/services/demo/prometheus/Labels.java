package dev.pcmconsole.services.demo.prometheus;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The labels of a series other than its name. All metrics of a card share one, and its JSON. */
final class Labels {
    static final String NAME = "__name__";

    private final Map<String, String> values;
    private @Nullable String members;
    private int hash;

    Labels(Map<String, String> values) {
        this.values = values;
    }

    /** As in Prometheus, a missing label has the empty value. */
    String get(String label) {
        return values.getOrDefault(label, "");
    }

    Labels only(List<String> labels) {
        Map<String, String> kept = new LinkedHashMap<>();
        labels.stream().filter(values::containsKey).forEach(label -> kept.put(label, get(label)));
        return new Labels(kept);
    }

    String json(String name) {
        if (members == null) {
            StringBuilder text = new StringBuilder();
            values.forEach((label, value) -> {
                text.append(text.isEmpty() ? "\"" : ",\"").append(label).append("\":\"");
                JsonStringEncoder.getInstance().quoteAsString(value, text);
                text.append('"');
            });
            members = text.toString();
        }
        String first = name.isEmpty() ? "" : "\"" + NAME + "\":\"" + name + (members.isEmpty() ? "\"" : "\",");
        return "{" + first + members + "}";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels labels && values.equals(labels.values);
    }

    @Override
    public int hashCode() {
        hash = hash == 0 ? values.hashCode() : hash;
        return hash;
    }
}
