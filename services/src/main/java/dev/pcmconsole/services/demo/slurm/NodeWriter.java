package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.GpuModel;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.demo.world.World;
import java.util.List;
import java.util.Locale;

/** Writes the record of a node. */
record NodeWriter(JsonOut out, Dialect dialect, SiteView site) {
    void write(NodeState state) {
        Node node = state.node();
        Pool pool = node.pool();
        List<String> partitions = site.plan().queues().stream()
                .filter(queue -> queue.pool().equals(pool))
                .map(QueuePlan::name)
                .toList();
        out.put("name", node.name())
                .put("hostname", node.name())
                .put("address", node.name())
                .put("architecture", "x86_64")
                .put("operating_system", "Linux 5.14.0 #1 SMP")
                .put(dialect.old() ? "slurmd_version" : "version", dialect.release())
                .strings("partitions", partitions)
                .put("sockets", 2)
                .put("cores", pool.cpus() / 2)
                .put("threads", 1)
                .put("temporary_disk", 900_000)
                .put("reason", state.reason())
                .put("reason_set_by_user", state.reason().isEmpty() ? "" : World.OPERATOR);
        dialect.number(out, "reason_changed_at", state.since());
        state(state);
        use(state);
    }

    private void state(NodeState state) {
        String busy = state.usedCpus() == state.node().pool().cpus() ? "ALLOCATED" : "MIXED";
        String base = state.usedCpus() == 0 ? "IDLE" : busy;
        List<String> words = switch (state.health()) {
            case UP -> List.of(base);
            case DRAIN -> List.of(base, "DRAIN");
            case DOWN -> List.of("DOWN", "NOT_RESPONDING");
        };
        if (dialect.old()) {
            out.put("state", words.get(0).toLowerCase(Locale.ROOT))
                    .strings("state_flags", words.subList(1, words.size()));
        } else {
            out.strings("state", words);
        }
    }

    /** Like the real one, it counts the cores of a down or draining node as idle. */
    private void use(NodeState state) {
        Pool pool = state.node().pool();
        GpuModel model = site.plan().gpu();
        long memory = pool.memoryMiB(pool.cpus());
        long allocated = pool.memoryMiB(state.usedCpus());
        double busy = 0.9 + 0.08 * Noise.wave(state.node().position(), site.time(), 60);
        out.put("cpus", pool.cpus())
                .put("alloc_cpus", state.usedCpus())
                .put(dialect.old() ? "idle_cpus" : "alloc_idle_cpus", pool.cpus() - state.usedCpus())
                .put("cpu_load", Math.round(100 * busy * state.usedCpus()))
                .put("real_memory", memory)
                .put("alloc_memory", allocated)
                .put("gres", pool.gpus() == 0 ? "" : "gpu:" + model.shortName() + ":" + pool.gpus() + "(S:0-1)")
                .put("gres_used", pool.gpus() == 0 ? "gpu:0" : Notation.cards(model, state.usedCards()))
                .put("tres", "cpu=" + pool.cpus() + ",mem=" + memory + "M,billing=" + pool.cpus())
                .put("tres_used", state.usedCpus() == 0 ? "" : "cpu=" + state.usedCpus() + ",mem=" + allocated + "M");
        dialect.number(out, dialect.old() ? "free_memory" : "free_mem", memory - 4096 - allocated * 2 / 3);
    }
}
