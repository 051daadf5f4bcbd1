package dev.pcmconsole.services.demo.world;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** The finished jobs that a site remembers. The oldest are dropped beyond a fixed number. */
final class FinishedJobs {
    private final int capacity;
    private final Deque<Job> listed = new ArrayDeque<>();
    private final Deque<Job> onCards = new ArrayDeque<>();

    FinishedJobs(int capacity) {
        this.capacity = capacity;
    }

    void add(Job job) {
        listed.add(job);
        if (listed.size() > capacity) {
            listed.remove();
        }
        addOnCards(job);
    }

    void addOnCards(Job job) {
        if (job.spec().gpus() > 0 && !job.slots().isEmpty()) {
            onCards.add(job);
            while (onCards.element().ended() < job.ended() - GpuLoad.RETENTION_SECONDS) {
                onCards.remove();
            }
        }
    }

    /** The newest finished jobs, which the site's servers still list. */
    Collection<Job> listed() {
        return listed;
    }

    /** The jobs that past GPU samples are computed from. */
    Collection<Job> onCards() {
        return onCards;
    }
}
