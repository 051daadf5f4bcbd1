package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.task.GpuSlot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's cards. Its TRES totals leave them out unless the site accounts for GPUs, so those are only a fallback. */
final class JobGpus {
    private JobGpus() {}

    /** What the job was given, else what it asked for. Null if it asked per task or socket, of an unknown number. */
    static @Nullable Long count(Fields job) throws Malformed {
        long held = Gres.count(Gres.GPU, String.join(",", job.words("gres_detail")));
        long given = held > 0 ? held : Tres.gpus(job.text("tres_alloc_str"));
        if (given > 0) {
            return given;
        }
        Long asked = requested(job);
        long accounted = Tres.gpus(job.text("tres_req_str"));
        return (asked == null || asked == 0) && accounted > 0 ? Long.valueOf(accounted) : asked;
    }

    /** {@code gres_detail} has an entry for each host. Where the two do not pair up, no card is guessed. */
    static List<GpuSlot> slots(Fields job, List<String> hosts) throws Malformed {
        List<String> details = job.words("gres_detail");
        List<GpuSlot> slots = new ArrayList<>();
        for (int i = 0; details.size() == hosts.size() && i < details.size(); i++) {
            for (Gres gres : Gres.named(Gres.GPU, details.get(i))) {
                for (int index : gres.indexes()) {
                    slots.add(new GpuSlot(hosts.get(i), index));
                }
            }
        }
        return slots;
    }

    private static @Nullable Long requested(Fields job) throws Malformed {
        long perJob = Gres.count(Gres.GPU, job.text("tres_per_job"));
        if (perJob > 0) {
            return perJob;
        }
        long perNode = Gres.count(Gres.GPU, job.text("tres_per_node"));
        if (perNode > 0) {
            return times(perNode, job.number("node_count"));
        }
        long perTask = Gres.count(Gres.GPU, job.text("tres_per_task"));
        if (perTask > 0) {
            return times(perTask, job.number("tasks"));
        }
        long perSocket = Gres.count(Gres.GPU, job.text("tres_per_socket"));
        if (perSocket > 0) {
            return times(times(perSocket, job.shortNumber("sockets_per_node")), job.number("node_count"));
        }
        return 0L;
    }

    private static @Nullable Long times(@Nullable Long each, @Nullable Long number) {
        return each == null || number == null || number == 0 ? null : each * number;
    }
}
