package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.world.ArrayPart;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.List;
import java.util.function.Consumer;

/** The reading routes of one request. */
record SlurmReads(Dialect dialect, SiteView site, Comments comments) {
    Reply ping() {
        return Reply.ok(out -> out.objects("pings", List.of(site.plan().slug() + "-head"), host -> {
            out.put("hostname", host).put("mode", "primary").put(dialect.old() ? "ping" : "pinged", "UP");
            if (dialect.version() >= 42) {
                out.put("responding", true).put("primary", true);
            }
        }));
    }

    Reply jobs(List<Job> jobs) {
        return list(out -> out.objects("jobs", jobs, new JobWriter(out, dialect, site, comments)::write));
    }

    Reply job(String id) {
        List<Job> found = site.jobs().stream().filter(job -> answersTo(job, id)).toList();
        if (!found.isEmpty()) {
            return jobs(found);
        }
        return id.contains("_")
                ? Reply.failed(400, Reply.Problem.of(9002, "Unable to find JobId=" + id), "jobs")
                : Reply.failed(dialect.old() ? 500 : 404, Reply.Problem.UNKNOWN_JOB, "jobs");
    }

    /** An array's id stands for all its records; {@code 8_1} for one task that has left the waiting record. */
    static boolean answersTo(Job job, String id) {
        ArrayPart array = job.array();
        if (id.equals(Long.toString(job.id()))) {
            return true;
        }
        return array != null
                && (id.equals(Long.toString(array.arrayId()))
                        || (!array.waiting()
                                && id.equals(
                                        array.arrayId() + "_" + array.indexes().get(0))));
    }

    Reply nodes(List<NodeState> nodes) {
        return list(out -> out.objects("nodes", nodes, new NodeWriter(out, dialect, site)::write));
    }

    Reply node(String name) {
        List<NodeState> found = site.nodes().stream()
                .filter(state -> state.node().name().equals(name))
                .toList();
        return found.isEmpty() ? unknown(2018, "Invalid node name specified", "nodes") : nodes(found);
    }

    Reply partitions(List<QueuePlan> queues) {
        return list(out -> out.objects("partitions", queues, new PartitionWriter(out, dialect)::write));
    }

    Reply partition(String name) {
        return site.plan()
                .queue(name)
                .map(queue -> partitions(List.of(queue)))
                .orElseGet(() -> unknown(2000, "Invalid partition name specified", "partitions"));
    }

    /** Newer releases answer 200 and error number 0 here. */
    private Reply unknown(int code, String text, String list) {
        return dialect.old()
                ? Reply.failed(500, new Reply.Problem("errno", code, text), list)
                : Reply.failed(200, Reply.Problem.of(0, text), list);
    }

    private Reply list(Consumer<JsonOut> items) {
        return Reply.ok(items.andThen(out -> {
            if (!dialect.old()) {
                dialect.number(out, "last_update", site.time());
            }
        }));
    }
}
