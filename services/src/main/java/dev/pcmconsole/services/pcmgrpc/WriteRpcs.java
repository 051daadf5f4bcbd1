package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyResp;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import dev.pcmconsole.services.pcmwire.TenantResp;
import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Deadline;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** The two rpcs that an operator may write with. The channel never retries, so each call is sent once. */
record WriteRpcs(Channel channel, Connection connection, RpcFailures failures) {
    /** The statuses that prove that nothing was written. With any other, the server may have done the write. */
    private static final Set<Status.Code> REFUSALS = EnumSet.of(
            Status.Code.INVALID_ARGUMENT,
            Status.Code.NOT_FOUND,
            Status.Code.ALREADY_EXISTS,
            Status.Code.FAILED_PRECONDITION,
            Status.Code.PERMISSION_DENIED,
            Status.Code.UNAUTHENTICATED,
            Status.Code.UNIMPLEMENTED);

    /** Gives the tenant's id, or 0 if the reply has none. */
    long tenant(TenantInfo tenant) throws SourceException {
        TenantResp reply = send(participantServiceGrpc.getRegisterTenantMethod(), tenant, UnaryOperator.identity());
        check("registerTenant", reply.getCode(), reply.getMsg());
        return reply.getId();
    }

    /** Gives the participant's id, or 0 if the reply has none. */
    long participant(ParticipantPhyReq record) throws SourceException {
        // A database's complaint may quote the record.
        UnaryOperator<String> hide =
                text -> record.getToken().isEmpty() ? text : text.replace(record.getToken(), Masking.MASK);
        ParticipantPhyResp reply = send(participantServiceGrpc.getRegisterParticipantMethod(), record, hide);
        check("registerParticipant", reply.getCode(), hide.apply(reply.getMsg()));
        return reply.getParticipantId();
    }

    private static void check(String rpc, long code, String words) throws SourceException {
        try {
            ReadRpcs.check(rpc, code, words);
        } catch (SourceException failure) {
            throw UnknownOutcome.toldBy(words)
                    ? new UnknownOutcome(Message.of("action.noAnswer", failure.reason()))
                    : failure;
        }
    }

    private <Q, R> R send(MethodDescriptor<Q, R> method, Q request, UnaryOperator<String> hide) throws SourceException {
        if (connection.readOnly()) {
            throw SourceException.error(Message.of("action.readOnlyConnection", connection.name()));
        }
        Deadline deadline = Deadline.after(connection.timeout().toMillis(), TimeUnit.MILLISECONDS);
        try {
            return ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT.withDeadline(deadline), request);
        } catch (StatusRuntimeException e) {
            Status status = e.getStatus()
                    .withDescription(hide.apply(requireNonNullElse(e.getStatus().getDescription(), "")));
            SourceException failure = failures.explain(requireNonNull(method.getBareMethodName()), status, deadline);
            throw REFUSALS.contains(status.getCode())
                    ? failure
                    : new UnknownOutcome(Message.of("action.noAnswer", failure.reason()));
        }
    }
}
