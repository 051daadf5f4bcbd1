package dev.pcmconsole.services.demo;

/** Which of the demo's servers a configuration connects to. */
public enum DemoConnections {
    ALL,
    /** The gRPC coordinator and nothing else, but for the metrics addresses that it gives. */
    GRPC_ONLY,
    /** The REST coordinator and nothing else, but for the metrics addresses that it gives. */
    REST_ONLY;

    boolean includes(String type) {
        return switch (this) {
            case ALL -> true;
            case GRPC_ONLY -> type.equals("pcm-grpc");
            case REST_ONLY -> type.equals("pcm-rest");
        };
    }
}
