package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import org.jspecify.annotations.Nullable;

/**
 * Where a workload stands in the queues of Kueue or Volcano.
 *
 * @param stage null if no queue is known to have it
 * @param reason why it is held back, in the queue's words
 * @param blocker the limit that holds it back, in a sentence
 */
record Queueing(
        @Nullable String queue,
        QueueEntry.@Nullable Stage stage,
        @Nullable String reason,
        @Nullable Blocker blocker,
        @Nullable Long priority) {
    static final Queueing NONE = new Queueing(null, null, null, null, null);

    boolean holdsBack() {
        return stage == QueueEntry.Stage.WAITING || stage == QueueEntry.Stage.CHECKING;
    }
}
