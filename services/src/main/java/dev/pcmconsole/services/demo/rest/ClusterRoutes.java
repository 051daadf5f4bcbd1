package dev.pcmconsole.services.demo.rest;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists adapters, and lists and edits clusters. */
record ClusterRoutes(Clusters clusters) {
    private static final long ADAPTERS_CREATED = 1_712_560_000;

    List<Route> routes() {
        return List.of(
                Route.get("/adapter/list", ClusterRoutes::adapters),
                Route.get("/adapter/cluster/list", this::list),
                Route.get("/adapter/cluster/get", call -> Payload.object(clusters.get(call.string("id"))::write)),
                Route.post("/adapter/cluster/create", this::create),
                new Route("PUT", "/adapter/cluster/update", this::update),
                Route.delete("/adapter/cluster/delete", this::delete));
    }

    private static Payload adapters(Call call) {
        List<Adapter> wanted = Adapter.ALL.stream()
                .filter(a -> call.wants("id", Long.toString(a.id()))
                        && call.wants("type", a.kind().digit()))
                .filter(a -> call.wantsPart("name", a.name()) && call.wantsPart("nickname", a.nickname()))
                .toList();
        return call.page(
                wanted,
                (out, adapter) -> out.id("id", adapter.id())
                        .text("name", adapter.name())
                        .text("nickname", adapter.nickname())
                        .text("type", adapter.kind().digit())
                        .text("resourceType", "01")
                        .text("version", "v1")
                        .text("server", "https://" + adapter.name() + ".example.org")
                        .time("createTime", ADAPTERS_CREATED));
    }

    private Payload list(Call call) {
        List<Cluster> wanted = clusters.all().stream()
                .filter(c -> call.wants("adapterId", Long.toString(c.adapter().id())))
                .filter(c -> call.wants("type", c.adapter().kind().digit()))
                .filter(c ->
                        Stream.of("name", "nickname", "label").allMatch(field -> call.wantsPart(field, c.get(field))))
                .toList();
        return call.page(wanted, (out, cluster) -> cluster.write(out));
    }

    private Payload create(Call call) {
        Body body = call.body().require("adapterId", "name");
        clusters.create(Adapter.byId(body.string("adapterId")), fields(body));
        return Payload.NONE;
    }

    /** Replaces the whole record: whatever the body leaves out is blanked. */
    private Payload update(Call call) {
        Body body = call.body().require("id", "adapterId", "name");
        Cluster old = clusters.get(body.string("id"));
        clusters.put(new Cluster(old.id(), Adapter.byId(body.string("adapterId")), old.created(), fields(body)));
        return Payload.NONE;
    }

    private Payload delete(Call call) {
        clusters.remove(clusters.get(call.string("id")));
        return Payload.NONE;
    }

    private static Map<String, String> fields(Body body) {
        return Cluster.FIELDS.stream().collect(Collectors.toUnmodifiableMap(field -> field, body::string));
    }
}
