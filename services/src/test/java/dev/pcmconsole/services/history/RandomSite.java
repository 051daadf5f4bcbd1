package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.config.Operations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A scheduler and a metrics server whose readings change at random, as an engine would see them. */
public final class RandomSite {
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private final Random random;
    private final List<Task> tasks = new ArrayList<>();
    private final Map<String, Reading> readings = new LinkedHashMap<>();
    private final AlertBook book = new AlertBook();
    private FrameRing ring = FrameRing.EMPTY;
    private RecentPast recent = RecentPast.NONE;
    private int jobs;

    /** A fleet as it was live, and what the journal is given of it. */
    public record Seen(Instant time, Fleet fleet, Moment moment) {
        public void writeTo(JournalWriter writer, Operations.Retention retention) {
            writer.write(moment, fleet, time, retention);
        }
    }

    public RandomSite(long seed) {
        random = new Random(seed);
    }

    public Seen next(Instant now) {
        read("east", SourceRole.SCHEDULER, now, () -> schedulerReport(now));
        read("gpus", SourceRole.METRICS, now, () -> metricsReport(now));
        List<Reading> all = List.copyOf(readings.values());
        TenantAliases aliases = random.nextInt(5) == 0 ? new TenantAliases(Map.of("lab", "实验室")) : TenantAliases.NONE;
        Fleet merged = FleetMerge.merge(now, all, aliases, new GpuHistory(Map.of("gpus", ring)));
        book.advance(merged, Thresholds.DEFAULT, now);
        Fleet fleet = merged.withAlerts(book.alerts(Map.of(), now), AlertCheck.CURRENT);
        recent = recent.with(random.nextInt(6) == 0 ? List.of(Census.of(fleet, now)) : List.of(), List.of(), now);
        return new Seen(now, fleet, Moment.of(fleet, all, aliases, recent));
    }

    /** A source that fails keeps its last report. */
    private void read(String name, SourceRole role, Instant now, Supplier<Report> server) {
        Reading before = readings.get(name);
        boolean fails = before != null && random.nextInt(7) == 0;
        Report report = fails ? before.report() : server.get();
        SourceStatus status = SourceStatusBuilder.builder()
                .name(name)
                .type(Names.of(role))
                .address(name)
                .role(role)
                .feeds(role == SourceRole.METRICS ? Set.of(RowKind.GPUS) : Set.of(RowKind.TASKS, RowKind.NODES))
                .state(fails ? SourceState.UNREACHABLE : SourceState.OK)
                .messages(fails ? List.of(Message.verbatim("refused")) : List.of())
                .lastGood(report.time())
                .failingSince(fails ? now : null)
                .build();
        readings.put(
                name,
                new Reading(
                        status,
                        report,
                        List.of(new Claim(name, role == SourceRole.METRICS ? "east" : null, Map.of()))));
    }

    private Report schedulerReport(Instant now) {
        tasks.removeIf(task -> task.state().finished() && random.nextBoolean());
        tasks.replaceAll(task -> task.state().finished() || random.nextInt(3) > 0 ? task : advanced(task, now));
        String id = Integer.toString(++jobs);
        tasks.add(
                random.nextInt(tasks.size() + 1),
                Task.of("east/" + id, id, "训练", TaskKind.HPC)
                        .jobId(id)
                        .participant(Fleets.SITE)
                        .tenant("lab")
                        .state(TaskState.PENDING)
                        .submitted(now)
                        .origins(List.of(new Origin("east", id)))
                        .build());
        return Report.at(now)
                .participants(Fleets.at(now).build().participants())
                .nodes(List.of(Fleets.node(random.nextInt(5) == 0 ? NodeState.DOWN : NodeState.MIXED)))
                .tasks(List.copyOf(tasks))
                .build();
    }

    private Task advanced(Task task, Instant now) {
        TaskBuilder next = TaskBuilder.builder(task);
        return (task.state() == TaskState.PENDING
                        ? next.state(TaskState.RUNNING)
                                .started(now)
                                .elapsedFrom(now)
                                .hosts(List.of("n1"))
                        : next.state(random.nextBoolean() ? TaskState.FAILED : TaskState.SUCCEEDED)
                                .ended(now)
                                .elapsedFrom(null))
                .build();
    }

    private Report metricsReport(Instant now) {
        List<Gpu> cards = IntStream.range(0, random.nextInt(9) == 0 ? 2 : 3)
                .mapToObj(index -> GpuBuilder.builder()
                        .key("card" + index)
                        .node("n1")
                        .index(index)
                        .utilizationPercent(random.nextInt(9) == 0 ? null : (double) random.nextInt(101))
                        .temperatureC(random.nextInt(9) == 0 ? -1.0 : 40 + random.nextInt(60))
                        .powerWatts(random.nextBoolean() ? random.nextInt(4000) / 10.0 : 400 * random.nextDouble())
                        .pcie(PcieTraffic.of(1e9 * random.nextDouble(), (double) random.nextInt(1 << 30)))
                        .measuredAt(now)
                        .origins(List.of(new Origin("gpus", "")))
                        .build())
                .toList();
        ring = ring.add(now, REFRESH, cards);
        if (random.nextInt(20) == 0) {
            ring = ring.fill(FrameRing.EMPTY
                    .add(now.minusSeconds(random.nextInt(3000)), REFRESH, cards)
                    .frames());
        }
        return Report.at(now).gpus(cards).build();
    }
}
