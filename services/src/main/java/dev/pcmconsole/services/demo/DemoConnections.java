package dev.pcmconsole.services.demo;

/** Which of the demo's servers a configuration connects to. */
public enum DemoConnections {
    ALL,
    /** Only the gRPC coordinator, and the metrics addresses that it reports. */
    GRPC_ONLY,
    /** Only the REST coordinator, and the metrics addresses that it reports. */
    REST_ONLY;

    boolean includes(String type) {
        return switch (this) {
            case ALL -> true;
            case GRPC_ONLY -> type.equals("pcm-grpc");
            case REST_ONLY -> type.equals("pcm-rest");
        };
    }
}
