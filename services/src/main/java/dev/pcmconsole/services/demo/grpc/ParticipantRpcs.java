package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.pcmwire.ApplyListReq;
import dev.pcmconsole.services.pcmwire.ApplyListResp;
import dev.pcmconsole.services.pcmwire.HealthCheckResp;
import dev.pcmconsole.services.pcmwire.ListParticipantAvailResp;
import dev.pcmconsole.services.pcmwire.ListParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ListTenantResp;
import dev.pcmconsole.services.pcmwire.MessageStatus;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantHeartbeatReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ParticipantResp;
import dev.pcmconsole.services.pcmwire.ParticipantServiceResp;
import dev.pcmconsole.services.pcmwire.ParticipantTenant;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.pcmwire.TenantResp;
import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import io.grpc.stub.StreamObserver;

/** The ten calls of {@code participantService}. */
final class ParticipantRpcs extends participantServiceGrpc.participantServiceImplBase {
    private static final String OK = "ok";
    private static final String UNKNOWN = "no such participant";
    private static final int FAILURE = 500;

    private final Registry registry;
    private final SubTasks tasks;
    private final long success;

    ParticipantRpcs(Registry registry, SubTasks tasks, Variant variant) {
        this.registry = registry;
        this.tasks = tasks;
        success = variant.has(Quirk.GRPC_CODE_ZERO) ? 0 : 200;
    }

    @Override
    public void listPhyInformation(ParticipantTenant request, StreamObserver<ListParticipantPhyResp> caller) {
        answer(
                caller,
                ListParticipantPhyResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .addAllParticipantPhys(registry.participants(request.getTenantName()))
                        .build());
    }

    @Override
    public void listPhyAvailable(ParticipantTenant request, StreamObserver<ListParticipantAvailResp> caller) {
        answer(
                caller,
                ListParticipantAvailResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .addAllParticipantAvails(registry.availability(request.getTenantName()))
                        .build());
    }

    @Override
    public void listParticipant(ParticipantTenant request, StreamObserver<ParticipantServiceResp> caller) {
        answer(
                caller,
                ParticipantServiceResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .addAllData(registry.heartbeats(request.getTenantName()))
                        .build());
    }

    @Override
    public void listTenant(TenantInfo request, StreamObserver<ListTenantResp> caller) {
        answer(
                caller,
                ListTenantResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .addAllTenantInfos(registry.tenants())
                        .build());
    }

    @Override
    public void registerParticipant(ParticipantPhyReq request, StreamObserver<ParticipantPhyResp> caller) {
        answer(
                caller,
                ParticipantPhyResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .setParticipantId(registry.register(request))
                        .build());
    }

    @Override
    public void registerTenant(TenantInfo request, StreamObserver<TenantResp> caller) {
        answer(
                caller,
                TenantResp.newBuilder()
                        .setCode(success)
                        .setMsg(OK)
                        .setId(registry.addTenant(request))
                        .build());
    }

    @Override
    public void reportHeartbeat(ParticipantHeartbeatReq request, StreamObserver<HealthCheckResp> caller) {
        boolean known = registry.beat(request);
        answer(
                caller,
                HealthCheckResp.newBuilder()
                        .setMessageStatus(known ? MessageStatus.SUCCESS : MessageStatus.FAIL)
                        .setCode(known ? success : FAILURE)
                        .setMsg(known ? OK : UNKNOWN)
                        .build());
    }

    @Override
    public void reportAvailable(ParticipantAvailReq request, StreamObserver<ParticipantResp> caller) {
        boolean known = registry.report(request);
        answer(
                caller,
                ParticipantResp.newBuilder()
                        .setCode(known ? success : FAILURE)
                        .setMsg(known ? OK : UNKNOWN)
                        .build());
    }

    @Override
    public void applyList(ApplyListReq request, StreamObserver<ApplyListResp> caller) {
        answer(caller, tasks.takeSaved());
    }

    @Override
    public void deleteList(ApplyListReq request, StreamObserver<ApplyListResp> caller) {
        answer(caller, tasks.takeDeletions());
    }

    static <T> void answer(StreamObserver<T> caller, T reply) {
        caller.onNext(reply);
        caller.onCompleted();
    }
}
