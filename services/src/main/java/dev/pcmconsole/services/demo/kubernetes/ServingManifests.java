package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The objects that arena's charts, and then the operators, make of a serving job. */
final class ServingManifests {
    private static final String ISTIO = "networking.istio.io/v1alpha3";
    private static final Map<String, String> CHART_NAMES = Map.of(
            "tf-serving",
            "tensorflow-serving",
            "trt-serving",
            "tensorrt-serving",
            "triton-serving",
            "tritoninferenceserver");

    private final ServicePlan plan;
    private final int number;

    /** {@code made} is what arena submits, the root first, and {@code derived} what an operator adds under that root. */
    record Rendered(List<ObjectNode> made, List<ObjectNode> derived) {}

    ServingManifests(ServicePlan plan, int number) {
        this.plan = plan;
        this.number = number;
    }

    /** {@code versions} are all the versions of the same service, oldest first. */
    Rendered render(List<String> versions) {
        String release = plan.release();
        return switch (plan.type()) {
            case "kserve" -> kserve();
            case "kf-serving" ->
                new Rendered(
                        List.of(object("serving.kubeflow.org/v1alpha2", "InferenceService", release)),
                        List.of(
                                deployment(release + "-predictor-default", "kfserving-container"),
                                service(release, "-serving")));
            case "seldon-serving" -> seldon();
            case "distributed-serving" ->
                new Rendered(List.of(leaderWorkerSet(), service(release, "-serving")), List.of());
            default -> {
                String chart = CHART_NAMES.getOrDefault(plan.type(), plan.type());
                List<ObjectNode> made = new ArrayList<>(List.of(deployment(release + "-" + chart, chart)));
                if (!plan.traits().contains(ServicePlan.Trait.SPLIT)) {
                    made.add(service(release, "-serving"));
                } else if (versions.get(0).equals(plan.version())) {
                    made.addAll(routing(versions));
                }
                yield new Rendered(made, List.of());
            }
        };
    }

    static ObjectNode ingressGateway() {
        ObjectNode gateway = Manifests.of(
                "v1",
                "Service",
                "istio-system",
                "istio-ingressgateway",
                Map.of("app", "istio-ingressgateway", "istio", "ingressgateway"));
        gateway.withObject("/spec")
                .put("type", "LoadBalancer")
                .put("clusterIP", "10.96.0.20")
                .withArray("/ports")
                .addObject()
                .put("name", "http2")
                .put("port", 80);
        gateway.withArray("/status/loadBalancer/ingress").addObject().put("ip", "192.0.2.80");
        return gateway;
    }

    private Rendered kserve() {
        ObjectNode root = object("serving.kserve.io/v1beta1", "InferenceService", plan.name());
        ObjectNode predictor = root.withObject("/spec/predictor")
                .put("minReplicas", plan.replicas())
                .put("maxReplicas", 4);
        predictor.set("containers", plan.template("kserve-container").at("/spec/containers"));
        boolean canary = plan.gpus() > 0;
        if (canary) {
            predictor.put("canaryTrafficPercent", 10);
        }
        root.withObject("/status").put("url", "https://" + plan.name() + "." + plan.namespace() + ".serving.example");
        Manifests.condition(root, "Ready", true, 0).remove("lastTransitionTime");
        return new Rendered(
                List.of(root),
                IntStream.rangeClosed(1, canary ? 2 : 1)
                        .mapToObj(revision -> deployment(
                                plan.name() + "-predictor-0000" + revision + "-deployment", "kserve-container"))
                        .toList());
    }

    private Rendered seldon() {
        String app = plan.name() + "-default";
        List<ObjectNode> derived = List.of(deployment(app + "-0-inference", "inference"), service(app, ""));
        derived.forEach(object -> object.withObject("/metadata/labels").put("seldon-app", app));
        return new Rendered(
                List.of(Manifests.of(
                        "machinelearning.seldon.io/v1", "SeldonDeployment", plan.namespace(), plan.name(), Map.of())),
                derived);
    }

    private ObjectNode leaderWorkerSet() {
        ObjectNode set =
                object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", plan.release() + "-distributed-serving");
        ObjectNode group = set.withObject("/spec")
                .put("replicas", plan.replicas())
                .putObject("leaderWorkerTemplate")
                .put("size", 2);
        group.set("leaderTemplate", plan.template("distributed-serving-leader"));
        group.set("workerTemplate", plan.template("distributed-serving-worker"));
        return set;
    }

    private ObjectNode deployment(String name, String container) {
        ObjectNode deployment = object("apps/v1", "Deployment", name);
        deployment.withObject("/spec").put("replicas", plan.replicas()).set("template", plan.template(container));
        return deployment;
    }

    private ObjectNode service(String name, String portSuffix) {
        ObjectNode service = object("v1", "Service", name);
        boolean balanced = plan.traits().contains(ServicePlan.Trait.BALANCED);
        ArrayNode ports = service.withObject("/spec")
                .put("type", balanced ? "LoadBalancer" : "ClusterIP")
                .put("clusterIP", "10.96." + (1 + number / 200) + "." + (11 + number % 200))
                .putArray("ports");
        ObjectNode http = ports.addObject().put("name", "http" + portSuffix).put("port", 8000);
        if (balanced) {
            http.put("nodePort", 30_400 + number);
            service.withArray("/status/loadBalancer/ingress").addObject().put("ip", "192.0.2." + (10 + number));
        } else if (!plan.type().equals("custom-serving")) {
            ports.addObject().put("name", "grpc" + portSuffix).put("port", 8001);
        }
        return service;
    }

    private List<ObjectNode> routing(List<String> versions) {
        String name = plan.name();
        ObjectNode rule = Manifests.of(ISTIO, "DestinationRule", plan.namespace(), name, Map.of());
        ObjectNode routes = Manifests.of(ISTIO, "VirtualService", plan.namespace(), name, Map.of());
        rule.withObject("/spec").put("host", name);
        routes.withArray("/spec/hosts").add("*");
        routes.withArray("/spec/gateways").add(name + "-gateway");
        ArrayNode weights = routes.withArray("/spec/http").addObject().putArray("route");
        for (String version : versions) {
            rule.withArray("/spec/subsets")
                    .addObject()
                    .put("name", "subset-" + version)
                    .putObject("labels")
                    .put("servingVersion", version);
            weights.addObject()
                    .put("weight", version.equals(versions.get(0)) ? 120 - 20 * versions.size() : 20)
                    .putObject("destination")
                    .put("host", name)
                    .put("subset", "subset-" + version);
        }
        return List.of(
                service(name, "-serving"),
                rule,
                Manifests.of(ISTIO, "Gateway", plan.namespace(), name + "-gateway", Map.of()),
                routes);
    }

    private ObjectNode object(String apiVersion, String kind, String name) {
        return Manifests.of(apiVersion, kind, plan.namespace(), name, plan.labels());
    }
}
