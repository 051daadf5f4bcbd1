package dev.pcmconsole.services.demo.slurm;

import java.util.LinkedHashMap;
import java.util.Map;

/** The comments that clients gave to their most recently submitted jobs. */
final class Comments {
    private static final int MOST = 1000;

    private final Map<Long, String> byJob = new LinkedHashMap<>();

    synchronized void put(long job, String comment) {
        byJob.put(job, comment);
        if (byJob.size() > MOST) {
            byJob.remove(byJob.keySet().iterator().next());
        }
    }

    synchronized String of(long job) {
        return byJob.getOrDefault(job, "");
    }
}
