package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the record of a partition, which was flat in version 38 and is nested since. */
record PartitionWriter(JsonOut out, Dialect dialect) {
    void write(QueuePlan queue) {
        Pool pool = queue.pool();
        String hosts =
                Notation.hosts(pool, IntStream.range(0, pool.count()).boxed().toList());
        int cpus = pool.count() * pool.cpus();
        out.put("name", queue.name());
        if (dialect.old()) {
            out.put("state", "UP")
                    .put("nodes", hosts)
                    .put("total_nodes", pool.count())
                    .put("total_cpus", cpus)
                    .put("min nodes per job", 0)
                    .put("tres", Notation.tres(pool, cpus, pool.count()))
                    .putNull("default_time_limit");
            maximums(queue, "maximum_nodes_per_job", "maximum_cpus_per_node", "max_time_limit");
        } else {
            out.object("partition", () -> out.strings("state", List.of("UP")))
                    .object("nodes", () -> out.put("configured", hosts).put("total", pool.count()))
                    .object("cpus", () -> out.put("total", cpus))
                    .object("tres", () -> out.put("configured", Notation.tres(pool, cpus, pool.count())))
                    .object("minimums", () -> out.put("nodes", 0))
                    .object("defaults", () -> dialect.unset(out, "time"))
                    .object("maximums", () -> maximums(queue, "nodes", "cpus_per_node", "time"));
        }
    }

    private void maximums(QueuePlan queue, String nodes, String cpusPerNode, String time) {
        dialect.limit(out, nodes, 0, "-1");
        dialect.limit(out, cpusPerNode, 0, "-1");
        dialect.limit(out, time, queue.maxMinutes(), "-1");
    }
}
