package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import java.util.List;

/** Changes to a coordinator's registry. None removes a tenant or a participant, since the coordinator has no such call. */
public final class FederationActions {
    private FederationActions() {}

    /** Its target is a connection, since the tenant has no row yet. */
    public record RegisterTenant(String name, String description) implements Action {
        @Override
        public String id() {
            return "tenant.register";
        }

        @Override
        public Message title() {
            return Message.of("federation.registerTenant");
        }

        @Override
        public List<Fact> details() {
            return List.of(new Fact("name", name), new Fact("description", description));
        }
    }

    /** Its target is a connection, since the participant has no row yet. */
    public record RegisterParticipant(Registration registration) implements Action {
        @Override
        public String id() {
            return "participant.register";
        }

        @Override
        public Message title() {
            return Message.of("federation.registerParticipant");
        }

        @Override
        public List<Fact> details() {
            return registration.details();
        }
    }

    public record EditParticipant(Registration changes) implements Action {
        @Override
        public String id() {
            return "participant.edit";
        }

        @Override
        public Message title() {
            return Message.of("federation.editParticipant");
        }

        @Override
        public List<Fact> details() {
            return changes.details();
        }
    }
}
