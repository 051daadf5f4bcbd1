package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;

/** Whether a Kubernetes node takes new pods. Those that it runs stay. */
public final class Cordon {
    private Cordon() {}

    /** The state of a cordoned node ends in SchedulingDisabled, as kubectl prints it. */
    public static boolean holds(dev.pcmconsole.model.site.Node node) {
        return String.valueOf(node.rawState()).endsWith("SchedulingDisabled");
    }

    public record On() implements Action {
        @Override
        public String id() {
            return "node.cordon";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.cordon");
        }
    }

    public record Off() implements Action {
        @Override
        public String id() {
            return "node.uncordon";
        }

        @Override
        public Message title() {
            return Message.of("serving.action.uncordon");
        }
    }
}
