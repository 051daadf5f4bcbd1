package dev.pcmconsole.model.task;

import dev.pcmconsole.model.Message;
import org.jspecify.annotations.Nullable;

/**
 * The limit that keeps a task waiting.
 *
 * @param words the limit with its owner and figures
 * @param quota the key of its row among the quotas, if it has one
 * @param permanent the task asks for more than the whole limit, so waiting will not help
 * @param reservation the name of the reservation that stands in its way, if that is the limit
 */
public record Blocker(
        Message words,
        @Nullable String quota,
        boolean permanent,
        @Nullable String reservation) {
    public Blocker(Message words, @Nullable String quota, boolean permanent) {
        this(words, quota, permanent, null);
    }
}
