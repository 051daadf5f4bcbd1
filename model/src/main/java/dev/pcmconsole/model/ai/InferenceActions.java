package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;

/** What can be done to a coordinator's inference instance. */
public final class InferenceActions {
    private InferenceActions() {}

    public record Start() implements Action {
        @Override
        public String id() {
            return "inference.start";
        }

        @Override
        public Message title() {
            return Message.of("rest.action.start");
        }
    }

    public record Stop() implements Action {
        @Override
        public String id() {
            return "inference.stop";
        }

        @Override
        public Message title() {
            return Message.of("rest.action.stop");
        }
    }
}
