package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pods that a workload makes from one template. The methods find them in each kind. */
record PodSet(JsonNode template, long count) {
    static List<PodSet> replicas(JsonNode object) {
        return List.of(replicated(object.path("spec")));
    }

    static List<PodSet> groups(JsonNode object) {
        JsonNode group = object.at("/spec/leaderWorkerTemplate");
        JsonNode worker = group.path("workerTemplate");
        long groups = object.at("/spec/replicas").asLong(1);
        return List.of(
                new PodSet(group.has("leaderTemplate") ? group.path("leaderTemplate") : worker, groups),
                new PodSet(worker, groups * Math.max(0, group.path("size").asInt(1) - 1)));
    }

    /** Its Deployments have the counts. This only tells that it is a GPU workload before they exist. */
    static List<PodSet> kserve(JsonNode object) {
        JsonNode predictor = object.at("/spec/predictor");
        JsonNode model = predictor.path("model");
        ObjectNode template = Json.MAPPER.createObjectNode();
        if (model.isMissingNode()) {
            template.set("spec", predictor);
        } else {
            template = single("model", model.path("image"), model.path("resources"));
        }
        return List.of(new PodSet(template, 0));
    }

    static List<PodSet> job(JsonNode object) {
        return List.of(ofJob(object.path("spec"), 1));
    }

    static List<PodSet> cronJob(JsonNode object) {
        return job(object.at("/spec/jobTemplate"));
    }

    static List<PodSet> jobSet(JsonNode object) {
        return object.at("/spec/replicatedJobs")
                .valueStream()
                .map(jobs ->
                        ofJob(jobs.at("/template/spec"), jobs.path("replicas").asLong(1)))
                .toList();
    }

    /** Its runtime may supply either figure. A count that is left to it is 0 here. */
    static List<PodSet> trainJob(JsonNode object) {
        JsonNode trainer = object.at("/spec/trainer");
        return List.of(new PodSet(
                single("node", trainer.path("image"), trainer.path("resourcesPerNode")),
                trainer.path("numNodes").asLong()));
    }

    /** For a kind that has a RayCluster's spec at that place. */
    static Function<JsonNode, List<PodSet>> ray(String pointer) {
        return object -> Stream.concat(
                        Stream.of(new PodSet(object.at(pointer + "/headGroupSpec/template"), 1)),
                        object.at(pointer + "/workerGroupSpecs").valueStream().map(PodSet::rayWorkers))
                .toList();
    }

    static List<PodSet> volcano(JsonNode object) {
        return object.at("/spec/tasks").valueStream().map(PodSet::replicated).toList();
    }

    static List<PodSet> kubeflow(JsonNode object) {
        JsonNode spec = object.path("spec");
        return spec.has("template")
                ? replicas(object)
                : spec.propertyStream()
                        .filter(field -> field.getKey().endsWith("ReplicaSpecs"))
                        .flatMap(field -> field.getValue().valueStream())
                        .map(PodSet::replicated)
                        .toList();
    }

    private static PodSet replicated(JsonNode spec) {
        return new PodSet(spec.path("template"), spec.path("replicas").asLong(1));
    }

    private static PodSet ofJob(JsonNode spec, long jobs) {
        long atOnce = spec.path("parallelism").asLong(1);
        return new PodSet(
                spec.path("template"),
                jobs * Math.min(atOnce, spec.path("completions").asLong(atOnce)));
    }

    private static PodSet rayWorkers(JsonNode group) {
        long replicas = Math.min(
                Math.max(
                        group.path("replicas").asLong(),
                        group.path("minReplicas").asLong()),
                group.path("maxReplicas").asLong(Integer.MAX_VALUE));
        return new PodSet(
                group.path("template"),
                group.path("suspend").asBoolean()
                        ? 0
                        : replicas * group.path("numOfHosts").asLong(1));
    }

    private static ObjectNode single(String name, JsonNode image, JsonNode resources) {
        ObjectNode template = Json.MAPPER.createObjectNode();
        ObjectNode container = template.putObject("spec").putArray("containers").addObject();
        container.put("name", name).put("image", Attributes.text(image)).set("resources", resources);
        return template;
    }
}
