package dev.pcmconsole.services.kubernetes.mirror;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import dev.pcmconsole.services.kubernetes.objects.RouteRecord;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.TrainingRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The console's copy of the objects that it uses of one cluster. */
public final class Mirror {
    private static final int LISTS_AT_ONCE = 6;
    private static final Map<String, String> SERVING = Map.of("labelSelector", "servingType");

    private final ApiServer server;
    private final Duration timeout;
    private final List<String> namespaces;
    private final List<WatchedList<?>> all = new ArrayList<>();
    private final List<WatchedList<Workload>> workloads = new ArrayList<>();
    private final List<WatchedList<TrainingRecord>> training = new ArrayList<>();
    private final List<WatchedList<PodRecord>> pods;
    private final List<WatchedList<ServiceRecord>> services;
    private final List<WatchedList<RouteRecord>> routes;
    private final List<WatchedList<QuotaRecord>> quotas;
    private final List<WatchedList<EventRecord>> events;
    private final WatchedList<NodeRecord> nodes;
    private final WatchedList<ServiceRecord> gateways;

    /** With no namespaces it mirrors them all. */
    public Mirror(ApiServer server, Connection connection, List<String> namespaces) {
        this.server = server;
        this.namespaces = namespaces;
        timeout = connection.timeout();
        pods = lists(ApiKind.POD, Map.of(), PodRecord::of);
        workloads.addAll(lists(ApiKind.DEPLOYMENT, SERVING, Workload::deployment));
        services = lists(ApiKind.SERVICE, Map.of(), ServiceRecord::ofJob);
        workloads.addAll(lists(ApiKind.KSERVE, SERVING, Workload::inferenceService));
        workloads.addAll(lists(ApiKind.LEADER_WORKER_SET, SERVING, Workload::leaderWorkerSet));
        routes = lists(ApiKind.VIRTUAL_SERVICE, Map.of(), RouteRecord::of);
        for (ApiKind kind : List.of(ApiKind.TF_JOB, ApiKind.PYTORCH_JOB, ApiKind.MPI_JOB)) {
            training.addAll(lists(kind, Map.of(), job -> TrainingRecord.of(kind, job)));
        }
        quotas = lists(ApiKind.QUOTA, Map.of(), quota -> QuotaRecord.of(connection.name(), quota));
        events = lists(ApiKind.EVENT, Map.of("fieldSelector", "type=Warning"), EventRecord::of);
        nodes = list(new Query<>(ApiKind.NODE, "", Map.of(), NodeRecord::of));
        gateways = list(new Query<>(
                ApiKind.SERVICE,
                "",
                Map.of("labelSelector", "app=istio-ingressgateway,istio=ingressgateway"),
                ServiceRecord::of));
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
                records(training),
                nodes.store().all(),
                records(quotas),
                records(events),
                unread,
                namespaces.isEmpty());
    }

    /** Istio's gateway only improves the addresses of jobs, so a failure to read it is not reported. */
    public ListProblems problems() {
        return ListProblems.of(
                all.stream().filter(list -> !list.equals(gateways)).toList(), !namespaces.isEmpty());
    }

    /** Once the server is lost, the lists that still wait are not tried, since each would take the whole timeout. */
    private static void load(
            WatchedList<?> list, @Nullable Runnable changed, AtomicReference<@Nullable SourceException> lost) {
        if (lost.get() == null) {
            list.load(changed);
            SourceException failure = list.failure();
            boolean silent = failure != null && failure.state() == SourceState.UNREACHABLE;
            // A custom kind can hang alone, behind a conversion webhook that is down.
            if (Refusal.is(failure, 401) || (silent && !list.query().kind().custom())) {
                lost.set(failure);
            }
        }
    }

    private <T> List<WatchedList<T>> lists(
            ApiKind kind, Map<String, String> selectors, Function<JsonNode, @Nullable T> reader) {
        return (namespaces.isEmpty() ? List.of("") : namespaces)
                .stream()
                        .map(namespace -> list(new Query<T>(kind, namespace, selectors, reader)))
                        .toList();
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
