package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.ParticipantField;
import dev.pcmconsole.model.action.Registration;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Registers a participant. Names repeat in a federation, so it takes the same name and address to make a duplicate. */
record RegisterParticipant(ChannelOpener channels) implements Capability<FederationActions.RegisterParticipant> {
    @Override
    public Class<FederationActions.RegisterParticipant> type() {
        return FederationActions.RegisterParticipant.class;
    }

    @Override
    public Result send(FederationActions.RegisterParticipant action, Target target) throws SourceException {
        Registration wanted = action.registration();
        return channels.write((rpcs, writes) -> {
            RecordEditor editor = RecordEditor.read(rpcs);
            if (find(editor.registry(), wanted).isPresent()) {
                throw SourceException.error(Message.of("federation.participantExists", name(wanted)));
            }
            long id = writes.participant(editor.apply(ParticipantPhyReq.getDefaultInstance(), wanted));
            if (id == 0) {
                throw new UnknownOutcome(Message.of("federation.noId"));
            }
            return done(wanted, id, target);
        });
    }

    @Override
    public Optional<Result> check(FederationActions.RegisterParticipant action, Target target, Instant sent)
            throws SourceException {
        Registration wanted = action.registration();
        return Optional.of(find(channels.call(ReadRpcs::registry), wanted)
                .map(found -> done(wanted, Site.idOf(found), target))
                .orElseGet(() -> Result.of(Outcome.FAILED, Message.of("federation.notListed", name(wanted)))));
    }

    private static Optional<ParticipantPhyReq> find(List<ParticipantPhyReq> registry, Registration wanted) {
        String address = wanted.fields().getOrDefault(ParticipantField.ADDRESS, "");
        return registry.stream()
                .filter(record -> record.getName().equals(name(wanted))
                        && record.getAddress().equals(address))
                .findFirst();
    }

    private static String name(Registration wanted) {
        return wanted.fields().getOrDefault(ParticipantField.NAME, "");
    }

    private static Result done(Registration wanted, long id, Target target) {
        ParticipantRef ref = ParticipantRef.ofCoordinator(target.origin().source(), Long.toString(id), name(wanted));
        return Result.done(Message.of("federation.registered", ref.name(), Long.toString(id)))
                .linkedTo(Link.toRow(RowKind.PARTICIPANTS, ref.key()));
    }
}
