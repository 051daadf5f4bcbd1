package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.kubernetes.mirror.Mirror;
import dev.pcmconsole.services.kubernetes.rows.ClusterRows;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * Gives the first tasks and serving jobs of a large cluster while its lists are still being read. It gives only those whose
 * parts have all come, and no nodes, queues or quotas, since their sums would be too small.
 */
final class EarlyRows {
    private final Participant cluster;
    private final Mirror mirror;
    private final Clock clock;
    private final Consumer<Report> listener;
    private final AtomicInteger pages = new AtomicInteger();
    private final AtomicBoolean busy = new AtomicBoolean();
    private volatile int nextTry;

    EarlyRows(Participant cluster, Mirror mirror, Clock clock, Consumer<Report> listener) {
        this.cluster = cluster;
        this.mirror = mirror;
        this.clock = clock;
        this.listener = listener;
    }

    /** The other lists go on meanwhile. */
    void afterPage() {
        if (pages.incrementAndGet() >= nextTry && busy.compareAndSet(false, true)) {
            busy.set(mirror.covered().map(this::offer).orElse(false));
        }
    }

    private boolean offer(BiPredicate<String, String> covered) {
        // The first pages may hold no GPU work. Ever rarer tries keep their cost below that of the whole round.
        nextTry = 2 * pages.get();
        Instant now = clock.instant();
        Report all = new ClusterRows(cluster.name())
                .addTo(Report.at(now), mirror.snapshot(), now)
                .build();
        Report whole = Report.at(now)
                .participants(List.of(cluster))
                .tasks(all.tasks().stream()
                        .filter(task -> covered.test(String.valueOf(task.spec().namespace()), task.name()))
                        .toList())
                .serving(all.serving().stream()
                        .filter(job -> covered.test(String.valueOf(job.namespace()), job.name()))
                        .toList())
                .build();
        if (whole.tasks().isEmpty() && whole.serving().isEmpty()) {
            return false;
        }
        listener.accept(whole);
        return true;
    }
}
