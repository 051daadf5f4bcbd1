package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * The resources of a pod, a job or a node.
 *
 * @param devices the amount of each resource that concerns GPUs, by its name
 * @param claims how often it names each resource claim (DRA), through which it may get GPUs that no resource counts
 */
public record Amounts(double cpus, double memoryBytes, Map<String, Double> devices, Map<ClaimName, Double> claims) {
    public static final Amounts NONE = new Amounts(0, 0, Map.of(), Map.of());

    /** What the scheduler sets aside for a pod. */
    static Amounts requests(JsonNode podSpec) {
        return ofPod(podSpec, "requests").plus(of(podSpec.path("overhead")));
    }

    /** The most that a pod may use. GPUs are read here, since a template often gives them no request. */
    static Amounts limits(JsonNode podSpec) {
        return limits(podSpec, MissingNode.getInstance());
    }

    /** For a pod itself, whose status names the claims that were made for it. */
    static Amounts limits(JsonNode podSpec, JsonNode claimStatuses) {
        Amounts limits = ofPod(podSpec, "limits");
        return podSpec.path("resourceClaims").isEmpty()
                ? limits
                : new Amounts(limits.cpus, limits.memoryBytes, limits.devices, ClaimName.in(podSpec, claimStatuses));
    }

    /**
     * The scheduler's rule. Init containers run one at a time before the others, but a sidecar keeps running once it
     * has started. The pod needs the most that ever runs at once, unless it states its cores or memory as a whole.
     */
    private static Amounts ofPod(JsonNode spec, String side) {
        Amounts running = NONE;
        Amounts peak = NONE;
        for (JsonNode container : spec.path("initContainers")) {
            Amounts withSidecars = running.plus(of(container.path("resources").path(side)));
            peak = peak.combine(withSidecars, Math::max);
            if (container.path("restartPolicy").asText().equals("Always")) {
                running = withSidecars;
            }
        }
        for (JsonNode container : spec.path("containers")) {
            running = running.plus(of(container.path("resources").path(side)));
        }
        peak = peak.combine(running, Math::max);
        Amounts whole = of(spec.path("resources").path(side));
        return new Amounts(
                whole.cpus > 0 ? whole.cpus : peak.cpus,
                whole.memoryBytes > 0 ? whole.memoryBytes : peak.memoryBytes,
                peak.devices,
                Map.of());
    }

    /** A list of resources, such as a node's capacity. */
    static Amounts of(JsonNode list) {
        if (list.isEmpty()) {
            return NONE;
        }
        Map<String, Double> devices = new HashMap<>();
        for (Map.Entry<String, JsonNode> resource : list.properties()) {
            if (GpuResource.of(resource.getKey()) != GpuResource.NONE) {
                devices.put(resource.getKey().intern(), Attributes.quantity(resource.getValue()));
            }
        }
        return new Amounts(
                Attributes.quantity(list.path("cpu")),
                Attributes.quantity(list.path("memory")),
                Map.copyOf(devices),
                Map.of());
    }

    public Amounts plus(Amounts other) {
        return combine(other, Double::sum);
    }

    public Amounts times(double count) {
        return count == 0 ? NONE : combine(this, (amount, same) -> amount * count);
    }

    /** Kubernetes counts CPUs in thousandths, so anything finer is the noise of adding doubles. */
    @Override
    public double cpus() {
        return Math.round(cpus * 1000) / 1000.0;
    }

    /** The resources that count cards on most nodes. {@link NodeGpus} knows where they count shares instead. */
    public double gpus() {
        return sum(GpuResource.CARDS, name -> 1);
    }

    public double shares() {
        return sum(GpuResource.SHARES, name -> 1);
    }

    /** The shares, with each MIG slice weighed by its size. */
    double weighedShares() {
        return sum(GpuResource.SHARES, name -> Math.max(1, GpuResource.migUnits(name)));
    }

    /** Whether it names a part of a card's memory or time. */
    public boolean sized() {
        return sum(GpuResource.SIZE, name -> 1) > 0;
    }

    public boolean hasGpus() {
        return !devices.isEmpty() && (gpus() > 0 || shares() + gpuMemoryGiB() > 0);
    }

    /** Whether the resource of that name counts whole cards. */
    public static boolean countsCards(String resource) {
        return GpuResource.of(resource) == GpuResource.CARDS;
    }

    /** Whether it names a resource that counts cards, if only with 0. */
    public boolean namesCards() {
        return devices.keySet().stream().anyMatch(name -> GpuResource.of(name) == GpuResource.CARDS);
    }

    /** How many shares of each kind, such as {@code mig-1g.10gb}. */
    public Map<String, Double> sharesByKind() {
        Map<String, Double> kinds = new TreeMap<>();
        devices.forEach((name, count) -> {
            if (count > 0 && GpuResource.of(name) == GpuResource.SHARES) {
                kinds.put(name.substring(name.indexOf('/') + 1), count);
            }
        });
        return kinds;
    }

    public double gpuMemoryGiB() {
        return devices.getOrDefault("aliyun.com/gpu-mem", 0.0);
    }

    public double gpuCorePercent() {
        return devices.getOrDefault("aliyun.com/gpu-core.percentage", 0.0);
    }

    private double sum(GpuResource kind, ToDoubleFunction<String> weight) {
        if (devices.isEmpty()) {
            return 0;
        }
        double sum = 0;
        for (Map.Entry<String, Double> device : devices.entrySet()) {
            if (GpuResource.of(device.getKey()) == kind) {
                sum += device.getValue() * weight.applyAsDouble(device.getKey());
            }
        }
        return sum;
    }

    private Amounts combine(Amounts other, DoubleBinaryOperator operator) {
        return new Amounts(
                operator.applyAsDouble(cpus, other.cpus),
                operator.applyAsDouble(memoryBytes, other.memoryBytes),
                combine(devices, other.devices, operator),
                combine(claims, other.claims, operator));
    }

    private static <K> Map<K, Double> combine(Map<K, Double> one, Map<K, Double> other, DoubleBinaryOperator operator) {
        if (one.isEmpty() || other.isEmpty()) {
            return one.isEmpty() ? other : one;
        }
        Map<K, Double> merged = new HashMap<>(one);
        other.forEach((name, amount) -> merged.merge(name, amount, operator::applyAsDouble));
        return Map.copyOf(merged);
    }
}
