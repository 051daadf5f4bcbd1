package dev.pcmconsole.model.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The merge of every source's latest report. Its alerts are added afterwards, by whoever runs the rules. */
@Buildable
public record Fleet(
        Instant time,
        List<SourceStatus> sources,
        List<Participant> participants,
        List<Tenant> tenants,
        List<Queue> queues,
        List<Node> nodes,
        List<Task> tasks,
        List<ServingJob> serving,
        List<Gpu> gpus,
        List<Worker> workers,
        List<Alert> alerts,
        GpuHistory history,
        AlertCheck alertCheck,
        List<ListedAdapter> adapters,
        List<QuotaLimit> quotas,
        List<Reservation> reservations,
        List<ForeignAlert> foreignAlerts) {

    public Fleet {
        // The builder leaves it null in a fleet that the rules have not seen.
        alertCheck = requireNonNullElse(alertCheck, AlertCheck.WAITING);
    }

    /** A fleet that the rules have not seen. */
    public Fleet(
            Instant time,
            List<SourceStatus> sources,
            List<Participant> participants,
            List<Tenant> tenants,
            List<Queue> queues,
            List<Node> nodes,
            List<Task> tasks,
            List<ServingJob> serving,
            List<Gpu> gpus,
            List<Worker> workers,
            List<Alert> alerts,
            GpuHistory history) {
        this(
                time,
                sources,
                participants,
                tenants,
                queues,
                nodes,
                tasks,
                serving,
                gpus,
                workers,
                alerts,
                history,
                AlertCheck.WAITING,
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    public static Fleet empty(Instant time) {
        return FleetBuilder.builder().time(time).history(GpuHistory.EMPTY).build();
    }

    public Fleet withTenants(List<Tenant> others) {
        return FleetBuilder.builder(this).tenants(others).build();
    }

    public Fleet withAlerts(List<Alert> others) {
        return FleetBuilder.builder(this).alerts(others).build();
    }

    public Fleet withAlerts(List<Alert> others, AlertCheck check) {
        return FleetBuilder.builder(this).alerts(others).alertCheck(check).build();
    }

    public List<? extends Row> rows(RowKind kind) {
        return Schema.of(kind).rows().apply(this);
    }

    public List<SourceStatus> sourcesOf(RowKind kind) {
        return sources.stream()
                .filter(source -> kind == RowKind.ALERTS || source.feeds().contains(kind))
                .toList();
    }

    public Optional<SourceStatus> source(String name) {
        return sources.stream().filter(source -> source.name().equals(name)).findFirst();
    }

    public Optional<Participant> participant(String key) {
        return participants.stream().filter(row -> row.key().equals(key)).findFirst();
    }

    /** A fleet is too large to print. */
    @Override
    public String toString() {
        return "Fleet[" + time + ", " + sources + "]";
    }
}
