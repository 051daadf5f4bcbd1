package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.RouteRecord;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Sets Istio's weights. It adds subsets and replaces one rule's routes, and leaves hosts, gateways and policies alone. */
final class Splitting implements ClusterWrite<ServingActions.Split> {
    private final ApiServer server;

    Splitting(ApiServer server) {
        this.server = server;
    }

    @Override
    public Class<ServingActions.Split> type() {
        return ServingActions.Split.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        ServingJob job = target.as(ServingJob.class);
        return job.type().isKServe() || job.version() == null
                ? Optional.of(Message.of("kubernetes.split.noVersions"))
                : Optional.empty();
    }

    @Override
    public List<Right> needs(Target target) {
        ServingJob job = target.as(ServingJob.class);
        // A job with no split yet may need a new VirtualService or a patch of one, which only the server can tell.
        return job.traffic().isEmpty()
                ? List.of()
                : List.of(Right.to("patch", Ref.of(target.origin()).beside(ApiKind.VIRTUAL_SERVICE, job.name())));
    }

    @Override
    public Result send(ServingActions.Split action, Target target) throws SourceException {
        Ref root = Ref.of(target.origin());
        ServingJob job = target.as(ServingJob.class);
        validate(action, root, job);
        Ref rule = root.beside(ApiKind.DESTINATION_RULE, job.name());
        Ref routes = root.beside(ApiKind.VIRTUAL_SERVICE, job.name());
        Optional<JsonNode> current = server.find(routes);
        if (current.isPresent()
                && RouteRecord.splitRule(current.get()) < 0
                && current.get().at("/spec/http").size() != 1) {
            throw SourceException.error(Message.of("kubernetes.split.foreign", routes.label()));
        }
        // The subsets come first: a route to one that does not exist yet would drop requests.
        boolean ruleChanged = addSubsets(rule, action.shares());
        try {
            route(routes, current, action.shares());
        } catch (SourceException e) {
            if (!ruleChanged || e instanceof UnknownOutcome) {
                throw e;
            }
            return Result.of(Outcome.PARTLY, Message.of("kubernetes.split.onlySubsets", e.reason()));
        }
        return Result.done(Message.of(
                "kubernetes.split.done",
                action.shares().stream()
                        .map(share -> share.version() + " " + share.percent() + " %")
                        .collect(Collectors.joining(", "))));
    }

    @Override
    public Optional<Result> check(ServingActions.Split action, Target target, Instant sent) throws SourceException {
        Ref routes = Ref.of(target.origin())
                .beside(ApiKind.VIRTUAL_SERVICE, target.as(ServingJob.class).name());
        return Optional.of(PatchWrite.verdict(server.find(routes)
                .filter(found -> RouteRecord.of(found).traffic().equals(action.shares()))
                .isPresent()));
    }

    private void validate(ServingActions.Split action, Ref root, ServingJob job) throws SourceException {
        Optional<Message> mistake = action.mistake();
        if (mistake.isPresent()) {
            throw SourceException.error(mistake.get());
        }
        server.require(root);
        Set<String> versions = Versions.of(server, root, job);
        for (Share share : action.shares()) {
            if (!versions.contains(share.version())) {
                throw SourceException.error(Message.of("kubernetes.split.unknownVersion", share.version(), job.name()));
            }
        }
        if (server.find(root.beside(ApiKind.SERVICE, job.name())).isEmpty()) {
            throw SourceException.error(Message.of("kubernetes.split.noService", job.name()));
        }
    }

    private boolean addSubsets(Ref rule, List<Share> shares) throws SourceException {
        Optional<JsonNode> current = server.find(rule);
        ArrayNode subsets = Json.MAPPER.createArrayNode();
        current.ifPresent(found -> found.at("/spec/subsets").forEach(subsets::add));
        for (Share share : shares) {
            String name = RouteRecord.SUBSET + share.version();
            if (subsets.valueStream()
                    .noneMatch(subset -> subset.path("name").asText().equals(name))) {
                subsets.addObject().put("name", name).putObject("labels").put("servingVersion", share.version());
            }
        }
        if (current.isEmpty()) {
            create(rule, Json.MAPPER.createObjectNode().put("host", rule.name()).set("subsets", subsets));
            return true;
        }
        Patch patch =
                new Patch(current.get()).expect("/metadata/resourceVersion").set("/spec/subsets", subsets);
        patch.send(server, Ref.of(rule.kind(), current.get()));
        return !patch.isEmpty();
    }

    private void route(Ref ref, Optional<JsonNode> current, List<Share> shares) throws SourceException {
        if (current.isPresent()) {
            String pointer = "/spec/http/" + Math.max(0, RouteRecord.splitRule(current.get())) + "/route";
            new Patch(current.get())
                    .expect("/metadata/resourceVersion")
                    .set(pointer, routes(ref.name(), current.get().at(pointer), shares))
                    .send(server, Ref.of(ref.kind(), current.get()));
            return;
        }
        ObjectNode spec = Json.MAPPER.createObjectNode();
        Ref gateway = ref.beside(ApiKind.GATEWAY, ref.name() + "-gateway");
        boolean exposed = server.find(gateway).isPresent();
        spec.putArray("hosts").add(exposed ? "*" : ref.name());
        if (exposed) {
            spec.putArray("gateways").add(gateway.name());
        }
        spec.putArray("http").addObject().set("route", routes(ref.name(), MissingNode.getInstance(), shares));
        create(ref, spec);
    }

    /**
     * The routes for the new weights. A version that had a route keeps its other settings, and a new one gets the host
     * and port of the first route.
     */
    private static ArrayNode routes(String host, JsonNode before, List<Share> shares) {
        ArrayNode routes = Json.MAPPER.createArrayNode();
        for (Share share : shares) {
            String subset = RouteRecord.SUBSET + share.version();
            ObjectNode route = routes.addObject();
            route.set(
                    "destination",
                    before.at("/0/destination").isObject()
                            ? before.at("/0/destination").deepCopy()
                            : route.objectNode().put("host", host));
            before.valueStream()
                    .filter(old -> old.at("/destination/subset").asText().equals(subset))
                    .findFirst()
                    .ifPresent(old -> route.setAll(old.<ObjectNode>deepCopy()));
            route.put("weight", share.percent()).withObject("/destination").put("subset", subset);
        }
        return routes;
    }

    private void create(Ref ref, JsonNode spec) throws SourceException {
        ObjectNode object =
                Json.MAPPER.createObjectNode().put("kind", ref.kind().title());
        object.putObject("metadata").put("name", ref.name()).put("namespace", ref.namespace());
        try {
            object.put("apiVersion", server.apiVersion(ref.kind()));
            server.write("POST", server.path(ref.kind(), ref.namespace()), ApiServer.JSON, object.set("spec", spec));
        } catch (Refusal e) {
            throw Refusal.is(e, 404)
                    ? SourceException.error(
                            Message.of("kubernetes.notInstalled", ref.kind().resource()))
                    : e;
        }
    }
}
