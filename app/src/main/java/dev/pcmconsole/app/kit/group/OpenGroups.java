package dev.pcmconsole.app.kit.group;

import java.util.HashMap;
import java.util.Map;

/**
 * Which groups show their rows. A group that is alone is open unless it was closed.
 *
 * @param all whether a group that is not among the choices is open
 * @param choices by the key of a heading
 */
public record OpenGroups(boolean all, Map<String, Boolean> choices) {
    public static final OpenGroups NONE = new OpenGroups(false, Map.of());
    public static final OpenGroups ALL = new OpenGroups(true, Map.of());

    public OpenGroups with(String key, boolean open) {
        Map<String, Boolean> next = new HashMap<>(choices);
        next.put(key, open);
        return new OpenGroups(all, next);
    }

    boolean includes(String key, boolean alone) {
        return choices.getOrDefault(key, all || alone);
    }
}
