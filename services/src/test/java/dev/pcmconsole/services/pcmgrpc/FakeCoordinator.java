package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.services.pcmwire.InfoListReq;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.ListParticipantAvailResp;
import dev.pcmconsole.services.pcmwire.ListParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ListTenantResp;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ParticipantServiceResp;
import dev.pcmconsole.services.pcmwire.ParticipantTenant;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import dev.pcmconsole.services.pcmwire.pcmCoreGrpc;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.okhttp.OkHttpServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A coordinator whose replies a test sets. It records every call, to all twelve rpcs. */
final class FakeCoordinator implements AutoCloseable {
    final ListParticipantPhyResp.Builder registry = ListParticipantPhyResp.newBuilder();
    final ListParticipantAvailResp.Builder capacity = ListParticipantAvailResp.newBuilder();
    final ParticipantServiceResp.Builder heartbeats = ParticipantServiceResp.newBuilder();
    final ListTenantResp.Builder tenants = ListTenantResp.newBuilder();
    final List<String> calls = new CopyOnWriteArrayList<>();
    final List<Metadata> headers = new CopyOnWriteArrayList<>();

    /** By rpc, or for one participant's tasks by {@code InfoList/id}. */
    final Map<String, Status> failures = new ConcurrentHashMap<>();

    /** Sent with each failure. */
    final Metadata trailers = new Metadata();

    final Set<String> hanging = ConcurrentHashMap.newKeySet();

    final List<ParticipantPhyReq> written = new CopyOnWriteArrayList<>();
    final ParticipantPhyResp.Builder receipt = ParticipantPhyResp.newBuilder();

    private final Map<Long, InfoListResp.Builder> tasks = new ConcurrentHashMap<>();
    private final Server server;

    FakeCoordinator(int port, ServerCredentials credentials) throws IOException {
        server = OkHttpServerBuilder.forPort(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), credentials)
                .addService(new Listings())
                .addService(new Tasks())
                .intercept(new Recorder())
                .build()
                .start();
    }

    int port() {
        return server.getPort();
    }

    InfoListResp.Builder tasksOf(long participant) {
        return tasks.computeIfAbsent(participant, absent -> InfoListResp.newBuilder());
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    private <T> void answer(StreamObserver<T> caller, T reply, String... names) {
        for (String name : names) {
            if (hanging.contains(name)) {
                return;
            }
            if (failures.containsKey(name)) {
                Metadata copy = new Metadata();
                copy.merge(trailers);
                caller.onError(failures.get(name).asException(copy));
                return;
            }
        }
        caller.onNext(reply);
        caller.onCompleted();
    }

    private final class Listings extends participantServiceGrpc.participantServiceImplBase {
        @Override
        public void listPhyInformation(ParticipantTenant request, StreamObserver<ListParticipantPhyResp> caller) {
            answer(caller, registry.build(), "listPhyInformation");
        }

        @Override
        public void listPhyAvailable(ParticipantTenant request, StreamObserver<ListParticipantAvailResp> caller) {
            answer(caller, capacity.build(), "listPhyAvailable");
        }

        @Override
        public void listParticipant(ParticipantTenant request, StreamObserver<ParticipantServiceResp> caller) {
            answer(caller, heartbeats.build(), "listParticipant");
        }

        @Override
        public void registerParticipant(ParticipantPhyReq request, StreamObserver<ParticipantPhyResp> caller) {
            written.add(request);
            answer(caller, receipt.build(), "registerParticipant");
        }

        @Override
        public void listTenant(TenantInfo request, StreamObserver<ListTenantResp> caller) {
            answer(caller, tenants.build(), "listTenant");
        }
    }

    private final class Tasks extends pcmCoreGrpc.pcmCoreImplBase {
        @Override
        public void infoList(InfoListReq request, StreamObserver<InfoListResp> caller) {
            long id = request.getParticipantId();
            answer(caller, tasksOf(id).build(), "InfoList", "InfoList/" + id);
        }
    }

    private final class Recorder implements ServerInterceptor {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata metadata, ServerCallHandler<Q, R> next) {
            calls.add(call.getMethodDescriptor().getBareMethodName());
            headers.add(metadata);
            return next.startCall(call, metadata);
        }
    }
}
