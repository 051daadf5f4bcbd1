package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.serving.Endpoint;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where a job takes requests. */
record JobAddress(@Nullable String address, boolean viaGateway, List<Endpoint> endpoints) {
    private static final Map<String, String> GATEWAY_PORTS = Map.of("http2", "HTTP", "https", "HTTPS");

    static JobAddress of(JobObjects objects, ServingType type, Workload.@Nullable Revisions reported) {
        if (reported != null) {
            String address = reported.url();
            HttpUrl url = address == null ? null : HttpUrl.parse(address);
            return new JobAddress(
                    address, false, url == null ? List.of() : List.of(new Endpoint("", url.port(), null, address)));
        }
        Map<String, String> names = JobLayout.of(type).ports();
        List<Endpoint> own = objects.services().stream()
                .flatMap(service -> endpoints(service, names, true))
                .toList();
        ServiceRecord gateway = objects.gateway();
        if (gateway != null) {
            List<Endpoint> shared = endpoints(gateway, GATEWAY_PORTS, false).toList();
            return new JobAddress(gateway.balancer(), true, shared.isEmpty() ? own : shared);
        }
        Stream<@Nullable String> balancers = objects.services().stream().map(ServiceRecord::balancer);
        Stream<@Nullable String> inside = objects.services().stream()
                .filter(service -> service.ports().stream().anyMatch(port -> names.containsKey(port.name())))
                .map(ServiceRecord::clusterIp);
        return new JobAddress(
                Stream.concat(balancers, inside)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                false,
                own);
    }

    private static Stream<Endpoint> endpoints(ServiceRecord service, Map<String, String> names, boolean nodePorts) {
        String host = service.balancer() == null ? service.clusterIp() : service.balancer();
        return service.ports().stream()
                .filter(port -> names.containsKey(port.name()))
                .map(port -> {
                    String name = requireNonNull(names.get(port.name()));
                    return new Endpoint(
                            name,
                            port.port(),
                            nodePorts ? port.nodePort() : null,
                            host == null ? null : url(name, host, port.port()));
                });
    }

    private static String url(String protocol, String host, int port) {
        String scheme = switch (protocol) {
            case "GRPC" -> "";
            case "HTTPS" -> "https://";
            default -> "http://";
        };
        return scheme + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
