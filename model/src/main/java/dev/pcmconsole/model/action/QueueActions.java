package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Message;

/** What can be done to a queue. Schedulers close a queue in different ways, so each source says how in its warning. */
public final class QueueActions {
    private QueueActions() {}

    /** Lets the queue accept work and start it. */
    public record Open() implements Action {
        @Override
        public String id() {
            return "queue.open";
        }

        @Override
        public Message title() {
            return Message.of("queues.action.open");
        }
    }

    /** Keeps new work out of the queue. What runs goes on. */
    public record Close() implements Action {
        @Override
        public String id() {
            return "queue.close";
        }

        @Override
        public Message title() {
            return Message.of("queues.action.close");
        }
    }
}
