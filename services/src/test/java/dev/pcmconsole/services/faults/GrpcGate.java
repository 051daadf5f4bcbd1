package dev.pcmconsole.services.faults;

import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import dev.pcmconsole.services.pcmwire.pcmCoreGrpc;
import io.grpc.CallOptions;
import io.grpc.Context;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.Status;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.okhttp.OkHttpServerBuilder;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.UnaryOperator;

/** Passes the coordinator's rpcs on. */
final class GrpcGate extends Gate {
    private final ManagedChannel upstream;
    private final Server server;

    /** Changes a reply into another of its type. */
    volatile UnaryOperator<Object> edit = reply -> reply;

    GrpcGate(int upstreamPort) throws IOException {
        upstream = OkHttpChannelBuilder.forAddress("127.0.0.1", upstreamPort)
                .usePlaintext()
                .build();
        server = OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), InsecureServerCredentials.create())
                .addService(relay(participantServiceGrpc.getServiceDescriptor()))
                .addService(relay(pcmCoreGrpc.getServiceDescriptor()))
                .build()
                .start();
    }

    @Override
    int port() {
        return server.getPort();
    }

    @Override
    void close() {
        server.shutdownNow();
        upstream.shutdownNow();
    }

    private ServerServiceDefinition relay(ServiceDescriptor service) {
        ServerServiceDefinition.Builder relay = ServerServiceDefinition.builder(service);
        service.getMethods().forEach(method -> add(relay, method));
        return relay.build();
    }

    private <Q, R> void add(ServerServiceDefinition.Builder relay, MethodDescriptor<Q, R> method) {
        relay.addMethod(method, (call, headers) -> {
            call.request(1);
            return new ServerCall.Listener<Q>() {
                @Override
                public void onMessage(Q request) {
                    answer(call, headers.get(key("token")), request);
                }
            };
        });
    }

    private <Q, R> void answer(ServerCall<Q, R> call, String presented, Q request) {
        Metadata trailers = new Metadata();
        switch (judge(presented)) {
            case 401 -> call.close(Status.UNAUTHENTICATED, trailers);
            case 503 -> call.close(Status.UNAVAILABLE, trailers);
            case 429 -> {
                trailers.put(key("retry-after"), String.valueOf(RETRY_AFTER_SECONDS));
                call.close(Status.RESOURCE_EXHAUSTED, trailers);
            }
            default -> {
                R reply;
                Context detached = Context.ROOT.attach();
                try {
                    reply = ClientCalls.blockingUnaryCall(
                            upstream, call.getMethodDescriptor(), CallOptions.DEFAULT, request);
                } finally {
                    Context.ROOT.detach(detached);
                }
                call.sendHeaders(new Metadata());
                @SuppressWarnings("unchecked")
                R edited = (R) edit.apply(reply);
                call.sendMessage(edited);
                // A message has its length in front, so a reply is endless only by never being closed.
                if (fault != Fault.ENDLESS_BODY) {
                    call.close(Status.OK, trailers);
                }
            }
        }
    }

    private static Metadata.Key<String> key(String name) {
        return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
    }
}
