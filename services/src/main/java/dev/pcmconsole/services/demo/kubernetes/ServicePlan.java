package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.world.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A serving job that the demo starts with.
 *
 * @param type the value of its servingType label
 * @param gpus whole cards for each pod, or if negative, so many GiB of a shared one
 */
record ServicePlan(
        String namespace,
        String name,
        String version,
        String type,
        int replicas,
        String cpus,
        int gpus,
        int ageHours,
        Set<Trait> traits) {
    enum Trait {
        /** Its versions share a Service, and Istio splits the requests. */
        SPLIT,
        BALANCED,
        /** One of its pods crashes, until a restart replaces it. */
        CRASHING
    }

    private static final String CUSTOM = "custom-serving";
    private static final List<String> SUBJECTS = List.of(
            "intent",
            "ranker",
            "tagger",
            "ocr",
            "denoise",
            "caption",
            "forecast",
            "matcher",
            "router",
            "scorer",
            "segment");
    private static final List<String> TYPES = List.of(
            CUSTOM, CUSTOM, "tf-serving", CUSTOM, "triton-serving", "kserve", CUSTOM, "trt-serving", "seldon-serving");

    /** All eight types, a split, a canary, shared cards and a degraded service. */
    static List<ServicePlan> handMade() {
        return List.of(
                plan("language-lab", "chat", "v3", CUSTOM, 3, "8", 2, 290, Trait.BALANCED),
                plan("language-lab", "chat", "v4", CUSTOM, 1, "8", 2, 5),
                plan("language-lab", "embed", "v2", CUSTOM, 2, "2", -20, 700),
                plan("language-lab", "qwen-72b", "v1", "distributed-serving", 1, "8", 2, 120, Trait.BALANCED),
                plan("language-lab", "moderation", "", "kserve", 1, "4", 1, 75),
                plan("language-lab", "translate", "v1", CUSTOM, 0, "4", 1, 1500),
                plan("imaging", "lesion-detect", "v7", "tf-serving", 2, "4", 1, 410, Trait.SPLIT),
                plan("imaging", "lesion-detect", "v8", "tf-serving", 1, "4", 1, 26, Trait.SPLIT),
                plan("imaging", "cloud-mask", "v2", "trt-serving", 1, "2", 1, 960),
                plan("imaging", "thumbnail", "v1", "kf-serving", 2, "500m", 0, 3000),
                plan("speech", "asr-stream", "v5", "triton-serving", 3, "4", 1, 50, Trait.CRASHING),
                plan("speech", "tts", "v2", "triton-serving", 1, "4", 1, 340),
                plan("speech", "wake-word", "v1", CUSTOM, 1, "1", -10, 1200),
                plan("robotics", "grasp-score", "v3", CUSTOM, 1, "2", 1, 98),
                plan("genomics", "variant-rank", "v1", "seldon-serving", 2, "2", 0, 620),
                plan("drug-design", "affinity", "", "kserve", 2, "1500m", 0, 215),
                plan("platform", "log-triage", "v1", CUSTOM, 2, "250m", 0, 2100));
    }

    /** Many small services, of which a few have a card and fewer are in trouble. */
    static List<ServicePlan> generated(int site, int count) {
        List<String> namespaces = Tenant.ALL.stream()
                .map(Tenant::name)
                .filter(name -> name.matches("[a-z-]+"))
                .toList();
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    String type = TYPES.get(i % TYPES.size());
                    return new ServicePlan(
                            namespaces.get((i + site) % namespaces.size()),
                            SUBJECTS.get(i % SUBJECTS.size()) + "-" + (site * 1000 + i),
                            type.equals("kserve") ? "" : "v" + (1 + i % 4),
                            type,
                            i % 4 == 1 ? 2 : 1,
                            "250m",
                            i % 36 == 0 ? 1 : 0,
                            3 + i * 7 % 2000,
                            i % 400 == 201 ? Set.of(Trait.CRASHING) : Set.<Trait>of());
                })
                .toList();
    }

    Map<String, String> labels() {
        return version.isEmpty()
                ? Map.of("servingName", name, "servingType", type)
                : Map.of("servingName", name, "servingType", type, "servingVersion", version);
    }

    String release() {
        return version.isEmpty() ? name : name + "-" + version;
    }

    ObjectNode template(String container) {
        Map<String, String> limits = new HashMap<>(Map.of("cpu", cpus, "memory", gpus == 0 ? "1Gi" : "32Gi"));
        if (gpus != 0) {
            limits.put(gpus > 0 ? Manifests.GPU : Manifests.GPU_MEMORY, String.valueOf(Math.abs(gpus)));
        }
        if (gpus < 0) {
            limits.put("aliyun.com/gpu-core.percentage", "25");
        }
        ObjectNode template = Manifests.template(
                labels(),
                container,
                "registry.example/" + namespace + "/" + name + ":" + (version.isEmpty() ? "latest" : version),
                limits);
        template.withObject("/metadata/annotations").put("arena.kubeflow.org/username", World.OPERATOR);
        return template;
    }

    private static ServicePlan plan(
            String namespace,
            String name,
            String version,
            String type,
            int replicas,
            String cpus,
            int gpus,
            int ageHours,
            Trait... traits) {
        return new ServicePlan(namespace, name, version, type, replicas, cpus, gpus, ageHours, Set.of(traits));
    }
}
