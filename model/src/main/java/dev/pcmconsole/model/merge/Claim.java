package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.gpu.Gpu;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names the participant that a direct connection's rows belong to.
 *
 * @param participant a key, id or name; null for the connection's own participant
 * @param selector labels that a card must have for this claim to hold
 */
public record Claim(String connection, @Nullable String participant, Map<String, String> selector) {
    boolean selects(Gpu card) {
        return card.labels().entrySet().containsAll(selector.entrySet());
    }
}
