package dev.pcmconsole.services.demo.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that is fixed about a site.
 *
 * @param slug its name in host names and URLs
 * @param load how hard its jobs drive their cards, from 0 to 1
 * @param history how many finished jobs it remembers
 */
public record SitePlan(
        int index,
        String name,
        String slug,
        SiteKind kind,
        Tenant owner,
        GpuModel gpu,
        double load,
        int history,
        Set<Protocol> protocols,
        Set<Trouble> troubles,
        List<QueuePlan> queues) {
    public static final String SECRET_PREFIX = "demo-secret-";
    private static final List<String> REGIONS = List.of("east", "north", "south", "west", "central");

    public long id() {
        return Ids.site(index);
    }

    public String region() {
        return REGIONS.get(index % REGIONS.size());
    }

    /** A fake credential in the site's records. Tests check that the console never shows it. */
    public String secret(String field) {
        return SECRET_PREFIX + field + "-" + slug;
    }

    public long storageTiB() {
        return 400 + 200L * (index % 7);
    }

    public long freeStorageTiB() {
        return Math.round(storageTiB() * (0.4 + 0.2 * Noise.signed(6, index)));
    }

    public boolean has(Trouble trouble) {
        return troubles.contains(trouble);
    }

    public boolean on(Protocol protocol) {
        return protocols.contains(protocol);
    }

    public boolean runsSlurm() {
        return on(Protocol.SLURM_22) || on(Protocol.SLURM_25);
    }

    public List<Pool> pools() {
        return queues.stream().map(QueuePlan::pool).distinct().toList();
    }

    public List<Node> nodes() {
        List<Node> nodes = new ArrayList<>();
        for (Pool pool : pools()) {
            for (int i = 0; i < pool.count(); i++) {
                nodes.add(new Node(pool.nodeName(i), nodes.size(), pool, i));
            }
        }
        return List.copyOf(nodes);
    }

    public Optional<QueuePlan> queue(String queueName) {
        return queues.stream().filter(queue -> queue.name().equals(queueName)).findFirst();
    }

    public QueuePlan gpuQueue() {
        return queues.stream()
                .filter(queue -> queue.pool().gpus() > 0)
                .findFirst()
                .orElseThrow();
    }
}
