package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the four listings say of one participant.
 *
 * @param origin of the rows that come from the registry alone
 * @param capacityOrigin of the rows that also hold reported figures, which may be carried over
 */
record Site(
        long id,
        ParticipantRef ref,
        ParticipantPhyReq registered,
        @Nullable ParticipantAvailReq capacity,
        @Nullable ClientInfo heartbeat,
        ParticipantState state,
        @Nullable String tenant,
        Origin origin,
        Origin capacityOrigin) {

    static long idOf(ParticipantPhyReq registered) {
        return registered.getParticipantId() == 0 ? registered.getId() : registered.getParticipantId();
    }

    /** The origin of a node or queue, whose ref is the participant's id, a slash and its own name. */
    static List<Origin> part(Origin participant, String name) {
        return List.of(new Origin(participant.source(), participant.ref() + "/" + name, participant.carriedOver()));
    }

    List<NodeAvailInfo> nodeFigures() {
        return capacity == null ? List.of() : capacity.getNodeAvailInfoList();
    }
}
