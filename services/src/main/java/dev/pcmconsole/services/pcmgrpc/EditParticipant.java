package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.action.Inventory;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Registration;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Edits a participant. The coordinator blanks what is left out, and adds a record that lacks its id, so the whole
 * record is read afresh, changed and sent back.
 *
 * @param sites those of the latest round
 */
record EditParticipant(ChannelOpener channels, Supplier<Map<Long, Site>> sites)
        implements Capability<FederationActions.EditParticipant> {
    @Override
    public Class<FederationActions.EditParticipant> type() {
        return FederationActions.EditParticipant.class;
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.ofNullable(sites.get().get(id(target)))
                .filter(site -> site.registered().getToken().isEmpty())
                .map(site -> Message.of("federation.noToken"));
    }

    @Override
    public Result send(FederationActions.EditParticipant edit, Target target) throws SourceException {
        return channels.write((rpcs, writes) -> {
            RecordEditor editor = RecordEditor.read(rpcs);
            ParticipantPhyReq record = editor.apply(present(editor, target), edit.changes());
            long id = writes.participant(
                    record.toBuilder().setParticipantId(id(target)).build());
            return id == 0 || id == id(target)
                    ? saved(record)
                    : Result.of(Outcome.PARTLY, Message.of("federation.otherId", Long.toString(id)));
        });
    }

    /** A coordinator may leave the token, the labels, the nodes and the queues out of its list, and then cannot tell of them. */
    @Override
    public Optional<Result> check(FederationActions.EditParticipant edit, Target target, Instant sent)
            throws SourceException {
        Registration changes = edit.changes();
        return channels.call(rpcs -> {
            RecordEditor editor = RecordEditor.read(rpcs);
            ParticipantPhyReq now = present(editor, target);
            Registration visible = new Registration(
                    changes.fields(),
                    now.getLabelInfoCount() == 0 ? Map.of() : changes.labels(),
                    now.getToken().isEmpty() ? null : changes.token(),
                    new Inventory(
                            now.getNodeInfoCount() == 0
                                    ? Map.of()
                                    : changes.inventory().nodes(),
                            now.getQueueInfoCount() == 0
                                    ? Map.of()
                                    : changes.inventory().queues()));
            if (visible.isEmpty()) {
                return Optional.empty();
            }
            return Optional.of(
                    editor.apply(now, visible).equals(now)
                            ? saved(now)
                            : Result.of(Outcome.FAILED, Message.of("federation.unchanged")));
        });
    }

    private static ParticipantPhyReq present(RecordEditor editor, Target target) throws SourceException {
        return editor.registry().stream()
                .filter(record -> Site.idOf(record) == id(target))
                .findFirst()
                .orElseThrow(() -> SourceException.error(Message.of("grpc.recordGone")));
    }

    private static long id(Target target) {
        return Long.parseLong(target.origin().ref());
    }

    private static Result saved(ParticipantPhyReq record) {
        return Result.done(Message.of("federation.saved", record.getName()));
    }
}
