package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What to set in a participant's record. All else stays as it is, so a value that the console shows masked is never
 * written back.
 *
 * @param labels to add or change; the coordinator cannot remove one
 * @param token null keeps the present one
 */
public record Registration(
        Map<ParticipantField, String> fields,
        Map<String, String> labels,
        @Nullable String token,
        Inventory inventory) {
    /** One that states no nodes or queues. */
    public Registration(Map<ParticipantField, String> fields, Map<String, String> labels, @Nullable String token) {
        this(fields, labels, token, Inventory.NONE);
    }

    public boolean isEmpty() {
        return fields.isEmpty() && labels.isEmpty() && token == null && inventory.equals(Inventory.NONE);
    }

    /** For the audit log. It says only that a token was set, and drops an address's password and query, which may be secret. */
    public List<Fact> details() {
        List<Fact> facts = new ArrayList<>();
        new TreeMap<>(fields)
                .forEach((field, value) -> facts.add(new Fact(
                        Names.of(field), value.replaceFirst("^[^/]*@", "").replaceFirst("\\?.*", ""))));
        labels.forEach((key, value) -> facts.add(new Fact("label." + key, value)));
        Inventory.lines(inventory.nodes()).forEach(line -> facts.add(new Fact("node", line)));
        Inventory.lines(inventory.queues()).forEach(line -> facts.add(new Fact("queue", line)));
        if (token != null) {
            facts.add(new Fact("token", "set"));
        }
        return facts;
    }

    @Override
    public String toString() {
        return "Registration" + fields.keySet() + labels.keySet();
    }
}
