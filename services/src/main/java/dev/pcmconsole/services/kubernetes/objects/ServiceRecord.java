package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a Service.
 *
 * @param balancer the address of its load balancer, once it has one
 */
public record ServiceRecord(
        String namespace,
        String name,
        @Nullable JobKey job,
        @Nullable String seldonApp,
        String type,
        @Nullable String clusterIp,
        @Nullable String balancer,
        List<Port> ports) {
    public record Port(String name, int port, @Nullable Integer nodePort) {}

    /** Null for a Service that no serving job can have. */
    public static @Nullable ServiceRecord ofJob(JsonNode service) {
        JsonNode labels = service.at("/metadata/labels");
        return labels.has("servingType") || labels.has("seldon-app") ? of(service) : null;
    }

    public static ServiceRecord of(JsonNode service) {
        JsonNode meta = service.path("metadata");
        JsonNode spec = service.path("spec");
        String type = spec.path("type").asText("ClusterIP").intern();
        JsonNode ingress = service.at("/status/loadBalancer/ingress/0");
        String clusterIp = Attributes.text(spec.path("clusterIP"));
        return new ServiceRecord(
                meta.path("namespace").asText().intern(),
                meta.path("name").asText(),
                JobKey.of(service),
                Attributes.text(meta.path("labels").path("seldon-app")),
                type,
                "None".equals(clusterIp) ? null : clusterIp,
                type.equals("LoadBalancer")
                        ? Attributes.text(ingress.has("ip") ? ingress.path("ip") : ingress.path("hostname"))
                        : null,
                spec.path("ports").valueStream().map(ServiceRecord::port).toList());
    }

    private static Port port(JsonNode port) {
        int nodePort = port.path("nodePort").asInt();
        return new Port(
                port.path("name").asText().intern(), port.path("port").asInt(), nodePort == 0 ? null : nodePort);
    }
}
