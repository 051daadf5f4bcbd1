package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.pcmwire.InfoListReq;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.SyncInfoReq;
import dev.pcmconsole.services.pcmwire.SyncInfoResp;
import dev.pcmconsole.services.pcmwire.pcmCoreGrpc;
import io.grpc.stub.StreamObserver;

/** The two calls of {@code pcmCore}. */
final class CoreRpcs extends pcmCoreGrpc.pcmCoreImplBase {
    private final SubTasks tasks;

    CoreRpcs(SubTasks tasks) {
        this.tasks = tasks;
    }

    @Override
    public void infoList(InfoListReq request, StreamObserver<InfoListResp> caller) {
        ParticipantRpcs.answer(caller, tasks.list(request.getParticipantId()));
    }

    @Override
    public void syncInfo(SyncInfoReq request, StreamObserver<SyncInfoResp> caller) {
        tasks.sync(request);
        ParticipantRpcs.answer(caller, SyncInfoResp.getDefaultInstance());
    }
}
