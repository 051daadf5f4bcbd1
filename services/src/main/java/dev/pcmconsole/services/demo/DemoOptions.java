package dev.pcmconsole.services.demo;

import dev.pcmconsole.services.demo.grpc.GrpcQuirks;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which variant of the coordinator the demo plays, so that a client can be tried against each. */
public record DemoOptions(Set<DemoSwitch> switches) {
    public static final DemoOptions DEFAULT = new DemoOptions(Set.of());

    public DemoOptions {
        switches = Set.copyOf(switches);
    }

    public DemoOptions with(DemoSwitch... more) {
        return new DemoOptions(Stream.concat(switches.stream(), Stream.of(more)).collect(Collectors.toSet()));
    }

    GrpcQuirks grpc() {
        return new GrpcQuirks(
                switches.contains(DemoSwitch.GRPC_CODE_ZERO),
                switches.contains(DemoSwitch.GRPC_TYPE_AS_DIGIT),
                switches.contains(DemoSwitch.GRPC_HEARTBEAT_IN_MILLIS),
                switches.contains(DemoSwitch.GRPC_ID_IN_ID_FIELD));
    }
}
