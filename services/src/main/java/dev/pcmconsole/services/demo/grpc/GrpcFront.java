package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.net.Loopback;
import dev.pcmconsole.services.demo.net.WriteLog;
import dev.pcmconsole.services.demo.world.Front;
import dev.pcmconsole.services.demo.world.SitePlan;
import dev.pcmconsole.services.demo.world.World;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.okhttp.OkHttpServerBuilder;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** The gRPC coordinator. */
public final class GrpcFront implements AutoCloseable {
    public static final String CONNECTION = "federation";

    private final ExecutorService threads = Loopback.daemonPool("demo-grpc");
    private final Server server;

    public GrpcFront(World world, Function<SitePlan, String> metricsUrl, DemoOptions options, WriteLog writes)
            throws IOException {
        TaskBook tasks = new TaskBook(world.sitesOn(Front.GRPC));
        server = OkHttpServerBuilder.forPort(Loopback.anyPort(), InsecureServerCredentials.create())
                .executor(threads)
                .transportExecutor(threads)
                .intercept(new WriteWatcher(writes))
                .addService(new CoreRpcs(tasks))
                .addService(new ParticipantRpcs(new Registry(world, metricsUrl, options), tasks, options))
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
