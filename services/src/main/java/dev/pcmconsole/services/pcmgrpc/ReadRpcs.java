package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.AbstractMessage;
import com.google.protobuf.ByteString;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.ClientTls;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.InfoListReq;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.ListParticipantAvailResp;
import dev.pcmconsole.services.pcmwire.ListParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.ListTenantResp;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantServiceResp;
import dev.pcmconsole.services.pcmwire.ParticipantTenant;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import dev.pcmconsole.services.pcmwire.pcmCoreGrpc;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Trace;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Deadline;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The five rpcs that only read. Of the other seven, which write or take work away, {@link WriteRpcs} has two. */
final class ReadRpcs {
    private static final ParticipantTenant ALL_TENANTS = ParticipantTenant.getDefaultInstance();

    private final Channel channel;
    private final RpcFailures failures;
    private final ReplyLimits limits;
    private final Trace trace;

    ReadRpcs(Channel channel, RpcFailures failures, ReplyLimits limits, Trace trace) {
        this.limits = limits;
        this.trace = trace;
        this.channel = channel;
        this.failures = failures;
    }

    List<ParticipantPhyReq> registry() throws SourceException {
        ListParticipantPhyResp reply = call(participantServiceGrpc.getListPhyInformationMethod(), ALL_TENANTS);
        check("listPhyInformation", reply.getCode(), reply.getMsg());
        return reply.getParticipantPhysList();
    }

    List<ParticipantAvailReq> capacity() throws SourceException {
        ListParticipantAvailResp reply = call(participantServiceGrpc.getListPhyAvailableMethod(), ALL_TENANTS);
        check("listPhyAvailable", reply.getCode(), reply.getMsg());
        return reply.getParticipantAvailsList();
    }

    List<ClientInfo> heartbeats() throws SourceException {
        ParticipantServiceResp reply = call(participantServiceGrpc.getListParticipantMethod(), ALL_TENANTS);
        check("listParticipant", reply.getCode(), reply.getMsg());
        return reply.getDataList();
    }

    List<TenantInfo> tenants() throws SourceException {
        ListTenantResp reply = call(participantServiceGrpc.getListTenantMethod(), TenantInfo.getDefaultInstance());
        check("listTenant", reply.getCode(), reply.getMsg());
        return reply.getTenantInfosList();
    }

    /** For the tasks of all participants together. */
    RecordCount countOfTasks() {
        return limits.count("InfoList");
    }

    InfoListResp tasks(long participantId) throws SourceException {
        return call(
                pcmCoreGrpc.getInfoListMethod(),
                InfoListReq.newBuilder().setParticipantId(participantId).build());
    }

    private <Q, R extends AbstractMessage> R call(MethodDescriptor<Q, R> method, Q request) throws SourceException {
        Deadline deadline = Deadline.after(failures.connection().timeout().toMillis(), TimeUnit.MILLISECONDS);
        String rpc = requireNonNull(method.getBareMethodName());
        Trace.Call traced = trace.begin(method::getFullMethodName);
        try {
            ByteString bytes = ClientCalls.blockingUnaryCall(
                    channel, CountedReplies.unparsed(method), CallOptions.DEFAULT.withDeadline(deadline), request);
            R reply = CountedReplies.parse(method, bytes, limits.count(rpc));
            Optional.ofNullable(failures.tls()).ifPresent(ClientTls::serverAnswered);
            if (trace.isOn()) {
                traced.status("OK");
                MessageTrees.record(reply, traced);
            }
            return reply;
        } catch (StatusRuntimeException e) {
            traced.status(e.getStatus().getCode().name());
            throw failures.explain(rpc, e.getStatus(), deadline);
        } catch (RecordCount.Exceeded e) {
            throw e.refusal();
        } finally {
            traced.close();
        }
    }

    /** A failure may also come as status OK with a code in the reply. */
    static void check(String rpc, long code, String text) throws SourceException {
        if (code == 401 || code == 403) {
            throw SourceException.unauthorized(Message.of("grpc.refusedCredentials", rpc, Long.toString(code)));
        }
        if (code != 0 && code != 200) {
            throw RpcFailures.failed(rpc, Long.toString(code), text);
        }
    }
}
