package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.net.Loopback;
import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.WriteLog;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.World;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.okhttp.OkHttpServerBuilder;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** The gRPC coordinator. */
public final class GrpcCoordinator implements AutoCloseable {
    public static final String CONNECTION = "federation";

    private final ExecutorService threads = Loopback.daemonPool("demo-grpc");
    private final Server server;

    public GrpcCoordinator(World world, Function<SitePlan, String> metricsUrl, Variant variant, WriteLog writes)
            throws IOException {
        SubTasks tasks = new SubTasks(world.sitesOn(Protocol.GRPC));
        server = OkHttpServerBuilder.forPort(Loopback.anyPort(), InsecureServerCredentials.create())
                .executor(threads)
                .transportExecutor(threads)
                .intercept(new WriteInterceptor(writes))
                .addService(new CoreRpcs(tasks))
                .addService(new ParticipantRpcs(new Registry(world, metricsUrl, variant), tasks, variant))
                .build()
                .start();
    }

    public String address() {
        return "127.0.0.1:" + server.getPort();
    }

    /** The threads are left to expire, because connections that are closing still hand them work. */
    @Override
    public void close() {
        server.shutdownNow();
    }
}
