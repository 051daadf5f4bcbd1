package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** What can be done to an Alertmanager's silences. */
public final class SilenceActions {
    private SilenceActions() {}

    /** Silences whatever has all the labels of its target. */
    public record Create(Duration length, String comment, String user) implements Action {
        @Override
        public String id() {
            return "silence.create";
        }

        @Override
        public Message title() {
            return Message.of("alertmanager.action.create");
        }

        @Override
        public List<Fact> details() {
            return List.of(
                    new Fact(
                            "length",
                            Names.lower(length.truncatedTo(ChronoUnit.SECONDS)
                                    .toString()
                                    .substring("PT".length()))),
                    new Fact("comment", comment),
                    new Fact("createdBy", user));
        }
    }

    /** Ends a silence now. */
    public record End() implements Action {
        @Override
        public String id() {
            return "silence.end";
        }

        @Override
        public Message title() {
            return Message.of("alertmanager.action.end");
        }
    }
}
