package dev.pcmconsole.services.kubernetes.mirror;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.ClaimRecord;
import dev.pcmconsole.services.kubernetes.objects.DeviceRecord;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import dev.pcmconsole.services.kubernetes.objects.RouteRecord;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.VolcanoQueueRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The console's copy of the objects that it uses of one cluster. */
public final class Mirror {
    private static final int LISTS_AT_ONCE = 6;

    private final ApiServer server;
    private final Duration timeout;
    private final List<String> namespaces;
    private final List<WatchedList<?>> all = new ArrayList<>();
    private final List<WatchedList<Workload>> workloads = new ArrayList<>();
    private final List<WatchedList<ClaimRecord>> claims = new ArrayList<>();
    private final List<WatchedList<QueueEntry>> entries = new ArrayList<>();
    private final List<WatchedList<KueueRecord>> kueues = new ArrayList<>();
    private final List<WatchedList<Owned.ReplicaSet>> replicaSets;
    private final List<WatchedList<KueueRecord.Local>> localQueues;
    private final WatchedList<VolcanoQueueRecord> volcanoQueues;
    private final WatchedList<DeviceRecord.Slice> slices;
    private final List<WatchedList<PodRecord>> pods;
    private final List<WatchedList<ServiceRecord>> services;
    private final List<WatchedList<RouteRecord>> routes;
    private final List<WatchedList<QuotaRecord>> quotas;
    private final List<WatchedList<EventRecord>> events = new ArrayList<>();
    private final WatchedList<NodeRecord> nodes;
    private final WatchedList<ServiceRecord> gateways;
    private volatile Runnable paged = () -> {};

    /** With no namespaces it mirrors them all. */
    public Mirror(ApiServer server, Connection connection, List<String> namespaces) {
        this.server = server;
        this.namespaces = namespaces;
        timeout = connection.timeout();
        pods = lists(ApiKind.POD, PodRecord::of);
        for (WorkloadKind kind : WorkloadKind.ALL) {
            workloads.addAll(lists(kind.api(), object -> Workload.of(kind, object)));
        }
        replicaSets = lists(ApiKind.REPLICA_SET, Owned.ReplicaSet::of);
        services = lists(ApiKind.SERVICE, ServiceRecord::ofJob);
        routes = lists(ApiKind.VIRTUAL_SERVICE, RouteRecord::of);
        quotas = lists(ApiKind.QUOTA, quota -> QuotaRecord.of(connection.name(), quota));
        events.addAll(events(ApiKind.EVENT, "type=Warning"));
        // Volcano tells of a full queue only in an event of the type Normal.
        events.addAll(events(ApiKind.POD_GROUP, "type=Normal,involvedObject.kind=PodGroup,reason=Unschedulable"));
        nodes = clusterWide(ApiKind.NODE, NodeRecord::of);
        gateways = list(new Query<>(
                ApiKind.SERVICE,
                ApiKind.SERVICE,
                "",
                Map.of("labelSelector", "app=istio-ingressgateway,istio=ingressgateway"),
                ServiceRecord::of));
        for (ApiKind kind : List.of(ApiKind.RESOURCE_CLAIM, ApiKind.RESOURCE_CLAIM_TEMPLATE)) {
            claims.addAll(lists(kind, claim -> ClaimRecord.of(kind, claim)));
        }
        slices = clusterWide(ApiKind.RESOURCE_SLICE, DeviceRecord.Slice::of);
        for (ApiKind kind : List.of(ApiKind.CLUSTER_QUEUE, ApiKind.COHORT)) {
            kueues.add(clusterWide(kind, queue -> KueueRecord.of(kind, queue)));
        }
        localQueues = lists(ApiKind.LOCAL_QUEUE, KueueRecord.Local::of);
        entries.addAll(lists(ApiKind.KUEUE_WORKLOAD, QueueEntry::workload));
        volcanoQueues = clusterWide(ApiKind.VOLCANO_QUEUE, VolcanoQueueRecord::of);
        entries.addAll(lists(ApiKind.POD_GROUP, QueueEntry::podGroup));
    }

    /** The listener is run on a list's own thread, after each page of a first listing that has more to come. */
    public void afterEarlyPages(Runnable listener) {
        paged = listener;
    }

    /**
     * While the first listing goes on, a test of whether a snapshot that is taken later has all parts of the workload with a
     * given namespace and name. It is empty while no workload can be whole.
     */
    public Optional<BiPredicate<String, String>> covered() {
        List<WatchedList<?>> namedAlike = Stream.<List<? extends WatchedList<?>>>of(pods, workloads, replicaSets)
                .<WatchedList<?>>flatMap(List::stream)
                .toList();
        // These may have any name, so they must have come for the whole namespace.
        List<WatchedList<?>> others = Stream.<List<? extends WatchedList<?>>>of(services, routes, claims, entries)
                .<WatchedList<?>>flatMap(List::stream)
                .toList();
        if (Stream.concat(namedAlike.stream(), others.stream()).anyMatch(WatchedList::untouched)) {
            return Optional.empty();
        }
        List<BiPredicate<String, String>> byName =
                namedAlike.stream().map(WatchedList::covered).toList();
        List<BiPredicate<String, String>> byNamespace =
                others.stream().map(WatchedList::covered).toList();
        return Optional.of((namespace, name) -> byName.stream().allMatch(test -> test.test(namespace, name))
                && byNamespace.stream().allMatch(test -> test.test(namespace, "")));
    }

    public boolean hasBrokenWatch() {
        return all.stream().anyMatch(WatchedList::broken);
    }

    /** Lists all that is not being watched. It fails only if nothing at all can be read. */
    public void load(@Nullable Runnable changed) throws SourceException {
        server.forgetVersions();
        AtomicReference<@Nullable SourceException> lost = new AtomicReference<>();
        BoundedExecutor.forEach(
                "list",
                LISTS_AT_ONCE,
                all.stream().filter(list -> !list.watching()).toList(),
                list -> load(list, changed, lost));
        SourceException failure = lost.get();
        if (failure != null) {
            throw failure;
        }
        if (all.stream().allMatch(list -> list.failure() != null)) {
            SourceException first = requireNonNull(all.get(0).failure());
            throw first instanceof Refusal refusal && refusal.code() == 403 && !refusal.notSignedIn()
                    ? SourceException.unauthorized(Message.of("kubernetes.nothingReadable", first.reason()))
                    : first;
        }
    }

    public void stop() {
        all.forEach(WatchedList::stop);
    }

    public Snapshot snapshot() {
        Set<ApiKind> unread = EnumSet.noneOf(ApiKind.class);
        all.stream()
                .filter(list -> !list.equals(gateways) && list.failure() != null && !Refusal.is(list.failure(), 404))
                .forEach(list -> unread.add(list.query().kind()));
        return new Snapshot(
                records(workloads),
                records(pods),
                records(services),
                gateways.store().all(),
                records(routes),
                records(replicaSets),
                nodes.store().all(),
                records(quotas),
                records(events),
                records(claims),
                slices.store().all(),
                records(kueues),
                records(localQueues),
                volcanoQueues.store().all(),
                records(entries),
                unread,
                namespaces.isEmpty());
    }

    /** Istio's gateway only improves the addresses of jobs, so a failure to read it is not reported. */
    public ListProblems problems() {
        return ListProblems.of(
                all.stream().filter(list -> !list.equals(gateways)).toList(), !namespaces.isEmpty());
    }

    /** Once the server is lost, the lists that still wait are not tried, since each would take the whole timeout. */
    private void load(
            WatchedList<?> list, @Nullable Runnable changed, AtomicReference<@Nullable SourceException> lost) {
        if (lost.get() == null) {
            list.load(changed, () -> paged.run());
            SourceException failure = list.failure();
            boolean silent = failure != null && failure.state() == SourceState.UNREACHABLE;
            // A custom kind can hang alone, behind a conversion webhook that is down.
            if (Refusal.is(failure, 401) || (silent && !list.query().kind().custom())) {
                lost.set(failure);
            }
        }
    }

    private <T> List<WatchedList<T>> lists(ApiKind kind, Function<JsonNode, @Nullable T> reader) {
        return inNamespaces(namespace -> new Query<T>(kind, kind, namespace, Map.of(), reader));
    }

    private List<WatchedList<EventRecord>> events(ApiKind needs, String fields) {
        return inNamespaces(namespace ->
                new Query<>(ApiKind.EVENT, needs, namespace, Map.of("fieldSelector", fields), EventRecord::of));
    }

    private <T> List<WatchedList<T>> inNamespaces(Function<String, Query<T>> query) {
        return (namespaces.isEmpty() ? List.of("") : namespaces)
                .stream().map(query).map(this::list).toList();
    }

    private <T> WatchedList<T> clusterWide(ApiKind kind, Function<JsonNode, @Nullable T> reader) {
        return list(new Query<T>(kind, kind, "", Map.of(), reader));
    }

    private <T> WatchedList<T> list(Query<T> query) {
        WatchedList<T> list = new WatchedList<>(server, query, timeout);
        all.add(list);
        return list;
    }

    private static <T> List<T> records(List<WatchedList<T>> lists) {
        return lists.size() == 1
                ? lists.get(0).store().all()
                : lists.stream().flatMap(list -> list.store().all().stream()).toList();
    }
}
