package dev.pcmconsole.model.fleet;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one source knows now.
 *
 * @param version the server's release, where it tells
 * @param problems what could not be read; any makes the source partial
 * @param notes what an operator should know though nothing failed
 * @param taskCaveats those of the notes that qualify its list of tasks, and are shown beside it
 * @param podMetrics what inference servers report, which the merge joins to serving jobs
 */
@Buildable
public record Report(
        Instant time,
        @Nullable String version,
        List<Participant> participants,
        List<Tenant> tenants,
        List<Queue> queues,
        List<Node> nodes,
        List<Task> tasks,
        List<ServingJob> serving,
        List<Gpu> gpus,
        List<Worker> workers,
        List<Message> problems,
        List<Message> notes,
        List<Message> taskCaveats,
        List<PodMetrics> podMetrics,
        List<ListedAdapter> adapters,
        List<QuotaLimit> quotas,
        List<Reservation> reservations,
        List<ForeignAlert> foreignAlerts) {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Report(
            Instant time,
            @Nullable String version,
            List<Participant> participants,
            List<Tenant> tenants,
            List<Queue> queues,
            List<Node> nodes,
            List<Task> tasks,
            List<ServingJob> serving,
            List<Gpu> gpus,
            List<Worker> workers,
            List<Message> problems,
            List<Message> notes) {
        this(
                time,
                version,
                participants,
                tenants,
                queues,
                nodes,
                tasks,
                serving,
                gpus,
                workers,
                problems,
                notes,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    public static ReportBuilder at(Instant time) {
        return ReportBuilder.builder().time(time);
    }
}
