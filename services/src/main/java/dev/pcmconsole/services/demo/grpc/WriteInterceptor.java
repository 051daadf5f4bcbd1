package dev.pcmconsole.services.demo.grpc;

import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.TextFormat;
import dev.pcmconsole.services.demo.net.WriteLog;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicBoolean;

/** Logs every call that changes something, and makes one fail like a broken connection when the log asks for that. */
record WriteInterceptor(WriteLog log) implements ServerInterceptor {
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        String method = call.getMethodDescriptor().getFullMethodName();
        if (method.contains("/list") || method.endsWith("/InfoList")) {
            return next.startCall(call, headers);
        }
        AtomicBoolean dropped = new AtomicBoolean();
        return new SimpleForwardingServerCallListener<>(next.startCall(droppable(call, dropped), headers)) {
            @Override
            public void onMessage(Q request) {
                String text = TextFormat.printer().escapingNonAscii(false).printToString((MessageOrBuilder) request);
                dropped.set(log.addAndCheckDrop(new WriteLog.Write(GrpcCoordinator.CONNECTION, method, text)));
                super.onMessage(request);
            }
        };
    }

    private static <Q, R> ServerCall<Q, R> droppable(ServerCall<Q, R> call, AtomicBoolean dropped) {
        return new SimpleForwardingServerCall<>(call) {
            @Override
            public void sendHeaders(Metadata headers) {
                if (!dropped.get()) {
                    super.sendHeaders(headers);
                }
            }

            @Override
            public void sendMessage(R reply) {
                if (!dropped.get()) {
                    super.sendMessage(reply);
                }
            }

            @Override
            public void close(Status status, Metadata trailers) {
                super.close(dropped.get() ? Status.UNAVAILABLE.withDescription("connection lost") : status, trailers);
            }
        };
    }
}
