package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts a fleet for a {@link Census}, in one pass over each kind of row. */
final class CensusTally {
    private static final List<Measure> NODES =
            Stream.of(NodeState.values()).map(Measure::of).distinct().toList();

    /** Sums by the ordinal of their measure, so that a large fleet is counted without making objects. */
    private static final class Site {
        final double[] sums = new double[Measure.values().length];
        final Map<String, double[]> tenants = new HashMap<>();
        boolean workListed;
        boolean workStale;
        boolean nodesListed;
        boolean nodesStale;

        double[] tenant(String name) {
            return tenants.computeIfAbsent(name, unseen -> new double[sums.length]);
        }
    }

    private final Map<String, Site> sites = new HashMap<>();
    private final Map<Scope, Map<Measure, Double>> counts = new HashMap<>();
    private final Freshness freshness;
    /** The sources whose list of tasks is whole. A partial round may be one whose list failed. */
    private final Map<String, SourceRole> listing;

    private CensusTally(Fleet fleet) {
        freshness = Freshness.of(fleet);
        listing = fleet.sourcesOf(RowKind.TASKS).stream()
                .filter(source -> source.state() == SourceState.OK)
                .collect(Collectors.toMap(SourceStatus::name, SourceStatus::role, (first, same) -> first));
    }

    static Map<Scope, Map<Measure, Double>> of(Fleet fleet) {
        CensusTally tally = new CensusTally(fleet);
        tally.site(null).workListed = tally.listing.containsValue(SourceRole.COORDINATOR);
        fleet.participants().forEach(tally::count);
        fleet.nodes().forEach(tally::count);
        fleet.tasks().forEach(tally::count);
        fleet.serving().forEach(tally::count);
        tally.sites.forEach(tally::finish);
        return Map.copyOf(tally.counts);
    }

    private Site site(@Nullable ParticipantRef place) {
        return sites.computeIfAbsent(place == null ? Census.UNPLACED : place.key(), unseen -> new Site());
    }

    private void count(Participant row) {
        if (!freshness.isStale(row)) {
            site(row.ref()).workListed =
                    row.origins().stream().anyMatch(origin -> listing.containsKey(origin.source()));
            pool(row, row.gpus(), Measure.GPUS_ALLOCATED, Measure.GPUS_FREE, Measure.GPUS_UNAVAILABLE);
            pool(row, row.cpus(), Measure.CORES_ALLOCATED, Measure.CORES_FREE, Measure.CORES_UNAVAILABLE);
        }
    }

    private void pool(Participant row, Pool pool, Measure allocated, Measure unused, Measure unavailable) {
        Scope scope = new Scope(row.key(), null);
        Long total = pool.total();
        Long used = pool.used();
        Long free = pool.free();
        if (used != null) {
            put(scope, allocated, used);
        }
        if (free != null) {
            put(scope, unused, free);
        }
        if (total != null && used != null && free != null) {
            put(scope, unavailable, Math.max(0, total - used - free));
        }
    }

    private void count(Node node) {
        Site site = site(node.participant());
        site.nodesListed = true;
        site.nodesStale |= freshness.isStale(node);
        site.sums[Measure.of(node.state()).ordinal()]++;
    }

    private void count(Task task) {
        Site site = site(task.participant());
        boolean open = task.holdsResources() || task.state() == TaskState.PENDING;
        if (freshness.isStale(task)) {
            // A sound source may carry over a few tasks that it no longer lists, and its other tasks still count.
            Origin origin = task.origins().get(0);
            site.workStale |= open && !(origin.carriedOver() && listing.containsKey(origin.source()));
            return;
        }
        site.workListed = true;
        String tenant = task.tenant();
        if (open) {
            countState(task, site.sums);
        }
        if (open && tenant != null) {
            double[] own = site.tenant(tenant);
            countState(task, own);
            if (task.holdsResources()) {
                hold(own, task.gpusInUse(), Measure.GPUS_HELD, Measure.GPUS_UNSTATED);
                hold(own, task.cpus(), Measure.CORES_HELD, Measure.CORES_UNSTATED);
            }
        }
    }

    private void count(ServingJob job) {
        String tenant = job.tenant();
        if (tenant != null && !freshness.isStale(job)) {
            double[] own = site(job.participant()).tenant(tenant);
            for (Instance instance : job.instances()) {
                if (instance.node() != null) {
                    hold(own, instance.gpus(), Measure.GPUS_HELD, Measure.GPUS_UNSTATED);
                    // A service states its limit of cores, which may be far more than it is allocated.
                    hold(own, null, Measure.CORES_HELD, Measure.CORES_UNSTATED);
                }
            }
        }
    }

    private static void countState(Task task, double[] sums) {
        if (task.state() == TaskState.RUNNING || task.state() == TaskState.PENDING) {
            sums[(task.state() == TaskState.RUNNING ? Measure.RUNNING : Measure.PENDING).ordinal()] +=
                    (double) task.count();
        }
    }

    private static void hold(double[] sums, @Nullable Number amount, Measure held, Measure unstated) {
        if (amount == null) {
            sums[unstated.ordinal()]++;
        } else {
            sums[held.ordinal()] += amount.doubleValue();
        }
    }

    /** A sum with a stale row in it is left unknown, since leaving only that row out would look like a drop. */
    private void finish(String key, Site site) {
        Scope whole = new Scope(key, null);
        if (site.nodesListed && !site.nodesStale) {
            NODES.forEach(measure -> put(whole, measure, site.sums[measure.ordinal()]));
        }
        if (site.workListed && !site.workStale) {
            put(whole, Measure.RUNNING, site.sums[Measure.RUNNING.ordinal()]);
            put(whole, Measure.PENDING, site.sums[Measure.PENDING.ordinal()]);
            site.tenants.forEach((tenant, sums) -> Stream.of(Measure.values())
                    .filter(measure -> sums[measure.ordinal()] > 0)
                    .forEach(measure -> put(new Scope(key, tenant), measure, sums[measure.ordinal()])));
        }
    }

    private void put(Scope scope, Measure measure, Number value) {
        counts.computeIfAbsent(scope, unseen -> new EnumMap<>(Measure.class)).put(measure, value.doubleValue());
    }
}
