package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** One check for each rpc that polling uses. */
final class CoordinatorProbes {
    private CoordinatorProbes() {}

    static List<Probe> of(ChannelOpener channels) {
        Message serverSide = Message.of("grpc.probe.listing.advice");
        return List.of(
                new Probe(
                        Message.of("grpc.probe.registry"),
                        Message.of("grpc.probe.registry.advice"),
                        () -> channels.call(rpcs -> found(rpcs.registry().size()))),
                new Probe(
                        Message.of("grpc.probe.heartbeats"),
                        serverSide,
                        optional(channels, rpcs -> found(rpcs.heartbeats().size()))),
                new Probe(
                        Message.of("grpc.probe.capacity"),
                        serverSide,
                        optional(channels, rpcs -> found(rpcs.capacity().size()))),
                new Probe(
                        Message.of("grpc.probe.tenants"),
                        serverSide,
                        optional(channels, rpcs -> found(rpcs.tenants().size()))),
                new Probe(Message.of("grpc.probe.tasks"), serverSide, optional(channels, CoordinatorProbes::tasks)));
    }

    private static Message tasks(ReadRpcs rpcs) throws SourceException {
        for (ParticipantPhyReq participant : rpcs.registry()) {
            if (Site.idOf(participant) != 0) {
                InfoListResp reply = rpcs.tasks(Site.idOf(participant));
                int count = reply.getHpcInfoListCount() + reply.getAiInfoListCount() + reply.getCloudInfoListCount();
                return Message.of("grpc.probe.tasks.found", count, participant.getName());
            }
        }
        return Message.of("grpc.probe.tasks.nobody");
    }

    private static Message found(int records) {
        return Message.of("grpc.probe.found", records);
    }

    private static Probe.Check optional(ChannelOpener channels, ChannelOpener.Calls<Message> calls) {
        return () -> {
            try {
                return channels.call(calls);
            } catch (RpcFailures.NotOffered absent) {
                return absent.reason();
            }
        };
    }
}
