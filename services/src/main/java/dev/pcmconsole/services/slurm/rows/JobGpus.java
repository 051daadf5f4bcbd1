package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.services.slurm.notation.Gres;
import dev.pcmconsole.services.slurm.notation.Tres;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's cards. Its TRES totals leave them out unless the site accounts for GPUs, so those are only a fallback. */
final class JobGpus {
    private static final List<String> REQUESTS =
            List.of("tres_per_job", "tres_per_node", "tres_per_task", "tres_per_socket");

    private JobGpus() {}

    /** What the job was given, else what it asked for. Null if it asked per task or socket, of an unknown number. */
    static @Nullable Long count(Fields job) throws MalformedRecord {
        long held = Gres.count(Gres.GPU, String.join(",", job.words("gres_detail")));
        long given = held > 0 ? held : Tres.gpus(job.text("tres_alloc_str"));
        if (given > 0) {
            return given;
        }
        Long asked = requested(job);
        long accounted = Tres.gpus(job.text("tres_req_str"));
        return (asked == null || asked == 0) && accounted > 0 ? Long.valueOf(accounted) : asked;
    }

    /** The types that it asked for, as in {@code gpu:a100:1}. Null if any card will do. */
    static @Nullable String models(Fields job) throws MalformedRecord {
        List<Gres> requests = requests(job);
        return requests.isEmpty()
                ? null
                : Gres.types(requests.stream()
                        .filter(gres -> gres.count() > 0 && (gres.isCard() || gres.isShare()))
                        .toList());
    }

    static boolean shares(Fields job) throws MalformedRecord {
        List<Gres> requests = requests(job);
        return !requests.isEmpty() && requests.stream().anyMatch(gres -> gres.isShare() && gres.count() > 0);
    }

    private static List<Gres> requests(Fields job) throws MalformedRecord {
        List<Gres> all = new ArrayList<>();
        for (String field : REQUESTS) {
            all.addAll(Gres.all(job.text(field)));
        }
        // The totals name a type only where the site accounts for it, and cost more to parse, so they are the fallback.
        String totals = job.text("tres_req_str");
        return all.isEmpty() && totals != null && totals.contains("gres/") ? Gres.all(totals) : all;
    }

    /**
     * The cards that it holds, or holds a share of. {@code gres_detail} has an entry for each host. Where the two do not
     * pair up, no card is guessed.
     */
    static List<GpuSlot> slots(Fields job, List<String> hosts) throws MalformedRecord {
        List<String> details = job.words("gres_detail");
        List<GpuSlot> slots = new ArrayList<>();
        for (int i = 0; details.size() == hosts.size() && i < details.size(); i++) {
            String host = hosts.get(i);
            Gres.all(details.get(i)).stream()
                    .filter(gres -> gres.isCard() || gres.isShare())
                    .flatMap(gres -> gres.indexes().stream())
                    .distinct()
                    .forEach(index -> slots.add(new GpuSlot(host, index)));
        }
        return slots;
    }

    private static @Nullable Long requested(Fields job) throws MalformedRecord {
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
