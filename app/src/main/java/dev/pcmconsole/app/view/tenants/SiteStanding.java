package dev.pcmconsole.app.view.tenants;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.quotas.QuotaLines;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.merge.TaskTally;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.FairShare;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a tenant stands at one site: what it holds and really uses, what waits, its fair share and its quotas. */
record SiteStanding(Tenant tenant, ParticipantRef place, Fleet fleet, Presenter show, DetailBuilder detail) {
    private static final int MOST_LIMITS = 6;
    private static final int MOST_USERS = 4;

    /** {@code tasks} and {@code cards} are the tenant's at this site, and {@code others} what other tenants run there. */
    void describe(List<Task> tasks, List<Gpu> cards, List<Task> others) {
        Texts texts = show.texts();
        String here = Filter.term("tenant", tenant.name()) + " " + Filter.on(place, fleet);
        List<Task> holding = tasks.stream().filter(Task::holdsResources).toList();
        List<ServingJob> serving = fleet.serving().stream()
                .filter(job -> job.isOn(place.key()) && tenant.name().equals(job.tenant()))
                .toList();
        boolean hidden = SourceNotes.mayHideJobs(place, fleet);
        detail.section(show.participant(place), Shown.NOTHING)
                .ifKnown("quota.counts", hidden ? texts.get("quota.visibleOnly") : null);
        if (!holding.isEmpty() || serving.isEmpty()) {
            detail.fact(
                    "tenants.holds",
                    holds(holding, hidden).linkedTo(Link.toRows(RowKind.TASKS, here + " state:running,suspended")));
        }
        detail.ifKnown(
                "word.RowKind.serving",
                serving.isEmpty()
                        ? Shown.text(null)
                        : Shown.text(texts.get("quota.amount.jobs", serving.size()))
                                .linkedTo(Link.toRows(RowKind.SERVING, here)));
        if (!holding.isEmpty() || !cards.isEmpty()) {
            List<Shown> use = Stream.concat(
                            gpuUse(cards).stream(), cpuUse(holding, others).filter(any -> !hidden).stream())
                    .toList();
            detail.facts(
                    "tenants.uses",
                    use.isEmpty() ? List.of(Shown.text(null).withAside(texts.get("tenants.notMeasured"))) : use);
        }
        detail.ifKnown("tenants.waits", waits(tasks, here)).facts("tenants.fairShare", shares());
        limits(tasks);
    }

    private Shown holds(List<Task> holding, boolean hidden) {
        Texts texts = show.texts();
        String amounts = Stream.of(
                        sum(holding, Task::gpusInUse, "common.gpus", hidden),
                        sum(holding, Task::cpus, "common.cores", hidden))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" · "));
        String count = (hidden ? "≥ " : "") + texts.get("tenants.tasks", holding.size());
        return amounts.isEmpty() ? Shown.text(count) : Shown.text(amounts).withAside(count);
    }

    /** Nothing where no task states any. */
    private Optional<String> sum(List<Task> tasks, Function<Task, @Nullable Long> figure, String key, boolean hidden) {
        long sum = tasks.stream()
                .mapToLong(task -> requireNonNullElse(figure.apply(task), 0L))
                .sum();
        boolean partly = hidden || tasks.stream().anyMatch(task -> figure.apply(task) == null);
        return Optional.of((partly ? "≥ " : "") + show.texts().get(key, sum)).filter(any -> sum > 0);
    }

    private Optional<Shown> gpuUse(List<Gpu> cards) {
        Freshness freshness = Freshness.of(fleet);
        DoubleSummaryStatistics load = cards.stream()
                .filter(card -> !freshness.isStale(card))
                .map(Gpu::utilizationPercent)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        return Optional.of(load)
                .filter(any -> load.getCount() > 0)
                .map(any ->
                        show.percent(load.getAverage()).withAside(show.texts().get("tenants.ofGpus", load.getCount())));
    }

    /** A node's load tells of a tenant only where no other tenant has work. */
    private Optional<Shown> cpuUse(List<Task> holding, List<Task> others) {
        Set<String> alone =
                holding.stream().flatMap(task -> task.hosts().stream()).collect(Collectors.toCollection(HashSet::new));
        others.forEach(task -> task.hosts().forEach(alone::remove));
        double busy = 0;
        long given = 0;
        for (Node node : fleet.nodes()) {
            Long used = node.cpus().used();
            Double load = node.loadAverage();
            if (used != null && load != null && node.isOn(place.key()) && alone.contains(node.name())) {
                busy += Math.min(load, used.doubleValue());
                given += used;
            }
        }
        return given == 0
                ? Optional.empty()
                : Optional.of(show.quantity(100 * busy / given, Unit.PERCENT)
                        .withAside(show.texts().get("tenants.ofCores", given)));
    }

    private Shown waits(List<Task> tasks, String here) {
        long pending = TaskTally.of(tasks).pending();
        long limited = tasks.stream()
                .filter(task -> task.blockedBy() != null && task.blockedBy().quota() != null)
                .mapToLong(Task::count)
                .sum();
        return pending == 0
                ? Shown.text(null)
                : Shown.text(show.texts().get("tenants.tasks", pending))
                        .withAside(limited == 0 ? "" : show.texts().get("tenants.onLimit", limited))
                        .linkedTo(Link.toRows(RowKind.TASKS, here + " state:pending"));
    }

    /** The account's own, and then the factors of the users who are furthest back. */
    private List<Shown> shares() {
        Texts texts = show.texts();
        List<FairShare> here = tenant.fairShares().stream()
                .filter(row -> row.participant().equals(place))
                .toList();
        Stream<Shown> accounts = here.stream()
                .filter(row -> row.user() == null)
                .map(row -> row.share() == null || row.usage() == null
                        ? Shown.text(null)
                        : Shown.text(texts.get("tenants.share", percent(row.usage()), percent(row.share())))
                                .withAside(row.account().equals(tenant.name()) ? "" : row.account()));
        Stream<Shown> users = here.stream()
                .filter(row -> row.user() != null && row.factor() != null)
                .sorted(Comparator.comparingDouble(row -> requireNonNullElse(row.factor(), 0.0)))
                .limit(MOST_USERS)
                .map(row -> Shown.NOTHING.withAside(texts.get(
                        "tenants.factor",
                        String.valueOf(row.user()),
                        String.format(Locale.ROOT, "%.2f", row.factor()))));
        return Stream.concat(accounts, users).toList();
    }

    private String percent(double part) {
        return show.quantity(100 * part, Unit.PERCENT).text();
    }

    /** Those that hold its work back, and then the fullest of its own, of the accounts above it and of its queues. */
    private void limits(List<Task> tasks) {
        Set<String> queues = tasks.stream()
                .filter(task -> !task.state().finished())
                .flatMap(task -> task.queues().stream())
                .collect(Collectors.toSet());
        Set<String> blocking = tasks.stream()
                .map(task -> task.blockedBy() == null ? null : task.blockedBy().quota())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<QuotaLimit> limits = fleet.quotas().stream()
                .filter(row -> row.isOn(place.key()))
                .filter(row -> blocking.contains(row.key())
                        || (row.user() == null
                                && (row.tenants().contains(tenant.name())
                                        || (row.scope() == QuotaScope.QUEUE
                                                && !row.boundsEach()
                                                && !Collections.disjoint(row.queues(), queues)))))
                .sorted(Comparator.comparing((QuotaLimit row) -> !blocking.contains(row.key()))
                        .thenComparingDouble(row -> -requireNonNullElse(row.usedPercent(), -1.0)))
                .toList();
        limits.stream().limit(MOST_LIMITS).forEach(row -> new QuotaLines(show).item(row, tenant.name(), detail));
        if (limits.size() > MOST_LIMITS) {
            detail.item(
                    Shown.text(show.texts().get("detail.more", limits.size() - MOST_LIMITS))
                            .linkedTo(Link.toRows(RowKind.QUOTAS, Filter.on(place, fleet))),
                    Shown.NOTHING);
        }
    }
}
