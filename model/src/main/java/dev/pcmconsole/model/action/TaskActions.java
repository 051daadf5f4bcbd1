package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Message;

/** What can be done to a task that exists. Each is aimed at one row, so a write to one task of an array leaves the others alone. */
public final class TaskActions {
    private TaskActions() {}

    public record Cancel() implements Action {
        @Override
        public String id() {
            return "task.cancel";
        }

        @Override
        public Message title() {
            return Message.of("action.task.cancel");
        }
    }

    public record Hold() implements Action {
        @Override
        public String id() {
            return "task.hold";
        }

        @Override
        public Message title() {
            return Message.of("action.task.hold");
        }
    }

    public record Release() implements Action {
        @Override
        public String id() {
            return "task.release";
        }

        @Override
        public Message title() {
            return Message.of("action.task.release");
        }
    }

    public record Delete() implements Action {
        @Override
        public String id() {
            return "task.delete";
        }

        @Override
        public Message title() {
            return Message.of("action.task.delete");
        }
    }
}
