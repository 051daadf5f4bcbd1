package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The coordinator's cluster records, and the simulated sites behind those that it began with. */
final class Clusters {
    private static final long AGE_SECONDS = 200L * 24 * 3600;

    private final World world;
    private final Map<Long, Cluster> records = new LinkedHashMap<>();
    private final Map<Long, Site> sites = new HashMap<>();
    private long created;

    Clusters(World world, Function<SitePlan, String> metricsUrl) {
        this.world = world;
        for (Site site : world.sitesOn(Protocol.REST)) {
            SitePlan plan = site.plan();
            sites.put(plan.id(), site);
            put(new Cluster(
                    plan.id(), Adapter.of(plan), world.now() - AGE_SECONDS, fields(plan, metricsUrl.apply(plan))));
        }
    }

    /** A cluster's name selects its driver, so many clusters share one. */
    static String driver(SitePlan plan) {
        if (plan.kind() == SiteKind.HPC) {
            return "slurm_arm";
        }
        return plan.index() % 2 == 0 ? "modelarts" : "octopus";
    }

    List<Cluster> all() {
        return List.copyOf(records.values());
    }

    Optional<Cluster> find(String id) {
        return records.values().stream()
                .filter(cluster -> Long.toString(cluster.id()).equals(id))
                .findFirst();
    }

    Cluster get(String id) {
        return find(id).orElseThrow(() -> Refusal.failed("cluster " + id + " does not exist"));
    }

    /** Empty for a cluster that a client created, since nothing answers at its address. */
    Optional<Site> site(Cluster cluster) {
        return Optional.ofNullable(sites.get(cluster.id()));
    }

    Site reach(Adapter adapter, String id) {
        return site(get(id))
                .filter(site -> Adapter.of(site.plan()).equals(adapter))
                .orElseThrow(() -> Refusal.failed("cluster " + id + " has no executor under " + adapter.name()));
    }

    List<Site> sitesOf(Adapter adapter) {
        return all().stream()
                .flatMap(cluster -> site(cluster).stream())
                .filter(site -> Adapter.of(site.plan()).equals(adapter))
                .toList();
    }

    void create(Adapter adapter, Map<String, String> fields) {
        put(new Cluster(Ids.created(1_000_000 + created++), adapter, world.now(), fields));
    }

    void put(Cluster cluster) {
        records.put(cluster.id(), cluster);
    }

    void remove(Cluster cluster) {
        records.remove(cluster.id());
    }

    private static Map<String, String> fields(SitePlan plan, String metricsUrl) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "name",
                driver(plan),
                "nickname",
                plan.name(),
                "description",
                plan.gpu().label() + " cluster run by " + plan.owner().name(),
                "server",
                "https://" + plan.slug() + ".example.org",
                "monitorServer",
                metricsUrl,
                "username",
                "federation",
                "region",
                plan.region(),
                "projectId",
                plan.owner().login() + "-shared",
                "version",
                "v1",
                "label",
                plan.gpu().shortName()));
        fields.put("ownerId", Long.toString(plan.owner().id()));
        fields.put("authType", "1");
        fields.put("location", plan.region() + " data centre");
        Cluster.SECRETS.forEach(field -> fields.put(field, plan.secret(field)));
        return Map.copyOf(fields);
    }
}
