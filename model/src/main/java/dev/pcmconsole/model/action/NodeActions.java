package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import java.util.List;

/** What can be done to a scheduler's node. */
public final class NodeActions {
    private NodeActions() {}

    /** Takes a node out of service gently: its running jobs go on, and no new one starts. */
    public record Drain(String reason) implements Action {
        @Override
        public String id() {
            return "node.drain";
        }

        @Override
        public Message title() {
            return Message.of("drain.title");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("reason", reason));
        }
    }

    /** Takes a node out of service at once, which ends the jobs on it. */
    public record Down(String reason) implements Action {
        @Override
        public String id() {
            return "node.down";
        }

        @Override
        public Message title() {
            return Message.of("drain.down.title");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("reason", reason));
        }
    }

    public record Resume() implements Action {
        @Override
        public String id() {
            return "node.resume";
        }

        @Override
        public Message title() {
            return Message.of("drain.resume.title");
        }
    }
}
