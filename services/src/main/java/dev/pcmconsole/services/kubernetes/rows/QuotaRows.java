package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import dev.pcmconsole.services.kubernetes.objects.QuotaRecord;
import dev.pcmconsole.services.kubernetes.objects.VolcanoQueueRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** Makes a row of each limit of a ResourceQuota, of Kueue and of Volcano, and gives a blocked task the figures of its own. */
final class QuotaRows {
    private final String source;
    private final Snapshot cluster;
    private final List<QuotaLimit> rows = new ArrayList<>();
    /** By a row's key, how the server's reason for a wait names that limit. Volcano's names none. */
    private final Map<String, String> mentions = new HashMap<>();

    private final Map<KueueRecord.Flavored, Cohorts> cohorts = new HashMap<>();
    private final Limits limits;

    QuotaRows(String source, Snapshot cluster, QueueIndex index) {
        this.source = source;
        this.cluster = cluster;
        cluster.quotas().forEach(quota -> quota.limits().forEach(limit -> addNamespace(quota, limit)));
        cluster.kueues().stream()
                .filter(queue -> queue.ref().kind() == ApiKind.CLUSTER_QUEUE)
                .forEach(queue -> queue.quota().forEach((resource, allowance) -> addKueue(queue, resource, allowance)));
        Map<String, List<VolcanoQueueRecord>> children = Groups.by(cluster.volcanoQueues(), VolcanoQueueRecord::parent);
        // Volcano sets the root's capability to the size of the cluster.
        cluster.volcanoQueues().stream()
                .filter(queue -> !queue.ref().name().equals("root"))
                .forEach(queue -> addVolcano(
                        queue,
                        index.volcanoName(queue.ref().name()),
                        below(queue, children).stream().map(index::volcanoName).toList()));
        limits = new Limits(rows);
    }

    List<QuotaLimit> all() {
        return List.copyOf(rows);
    }

    /** The task, with its blocker led to a row if one of these limits is the cause. */
    Task withFigures(Task task) {
        Blocker blocker = task.blockedBy();
        if (blocker == null
                || !blocker.words().key().matches("kubernetes\\.wait\\.(turn|tooLarge|\\w*[nN]amespaceQuota)")) {
            return task;
        }
        return limits.counting(Applicant.of(task).get(0))
                .flatMap(limit -> blocking(task, limit).stream())
                .filter(need -> !blocker.permanent() || need.amount() == 0 || need.tooLarge())
                .findFirst()
                .map(need -> TaskBuilder.builder(task)
                        .blockedBy(new Blocker(
                                Message.of("kubernetes.wait.figures", blocker.words(), need.words()),
                                need.limit().key(),
                                blocker.permanent()))
                        .build())
                .orElse(task);
    }

    private Optional<Need> blocking(Task task, QuotaLimit limit) {
        String mention = mentions.get(limit.key());
        if (mention != null
                && !Pattern.compile(mention)
                        .matcher(requireNonNullElse(task.reason(), ""))
                        .find()) {
            return Optional.empty();
        }
        if (limit.resource().equals(QuotaLimit.GPU)) {
            long lacking = requireNonNullElse(task.gpus(), 0L) - requireNonNullElse(task.gpusHeld(), 0L);
            return Optional.of(new Need(limit, (double) Math.max(0, lacking))).filter(Need::exceedsWhatIsLeft);
        }
        // A task's cores and memory need not be the requests that a quota counts, so they are not stated.
        return Optional.of(new Need(limit, 0))
                .filter(any ->
                        mention != null || new Need(limit, Need.amount(task, limit.resource())).exceedsWhatIsLeft());
    }

    private void addNamespace(QuotaRecord quota, Quota limit) {
        String word = limit.resource();
        QuotaLimit row = row(
                        quota.ref(),
                        QuotaScope.NAMESPACE,
                        limit.name(),
                        resource(word.replaceFirst("^requests\\.", ""), word),
                        word)
                .unit(limit.inBytes() ? Unit.BYTES : Unit.COUNT)
                .tenant(quota.namespace())
                .tenants(List.of(quota.namespace()))
                .selective(quota.scoped())
                .limit(limit.hard())
                .used(limit.used())
                .build();
        add(
                row,
                "exceeded quota: " + Pattern.quote(limit.name()) + ", requested: (\\S*,)?" + Pattern.quote(word) + "=");
    }

    /** A queue that may borrow has two limits: the most that it can get, and what is its own. */
    private void addKueue(KueueRecord queue, KueueRecord.Flavored resource, KueueRecord.Allowance allowance) {
        double ceiling = cohorts.computeIfAbsent(resource, key -> new Cohorts(cluster.kueues(), key))
                .ceiling(queue);
        String name = queue.ref().name();
        BiConsumer<String, Double> limit = (setting, amount) -> add(
                row(
                                queue.ref(),
                                QuotaScope.QUEUE,
                                name,
                                resource(resource.resource(), resource.resource()),
                                setting + " " + resource.resource() + " (" + resource.flavor() + ")")
                        .queues(List.of(name))
                        .limit(amount)
                        .used(allowance.used())
                        .build(),
                Pattern.quote("quota for " + resource.resource() + " in flavor " + resource.flavor()) + "([,; ]|$)");
        if (ceiling > allowance.nominal()) {
            limit.accept("nominalQuota+borrowing", ceiling);
        }
        limit.accept("nominalQuota", allowance.nominal());
    }

    private void addVolcano(VolcanoQueueRecord queue, String name, List<String> queues) {
        Map<String, ToDoubleFunction<Amounts>> resources = new TreeMap<>(Map.of(
                QuotaLimit.GPU, Amounts::gpus, QuotaLimit.CPU, Amounts::cpus, QuotaLimit.MEMORY, Amounts::memoryBytes));
        BiConsumer<String, Amounts> limit = (setting, most) -> resources.forEach((resource, amount) -> {
            if (resource.equals(QuotaLimit.GPU) ? most.namesCards() : amount.applyAsDouble(most) > 0) {
                rows.add(row(queue.ref(), QuotaScope.QUEUE, name, resource, setting)
                        .queues(queues)
                        .limit(amount.applyAsDouble(most))
                        .used(amount.applyAsDouble(queue.allocated()))
                        .build());
            }
        });
        limit.accept("capability", queue.capability());
        limit.accept("deserved", queue.deserved());
    }

    private static Set<String> below(VolcanoQueueRecord top, Map<String, List<VolcanoQueueRecord>> children) {
        Set<String> found = new LinkedHashSet<>(List.of(top.ref().name()));
        Deque<String> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            children.getOrDefault(open.remove(), List.of()).stream()
                    .map(child -> child.ref().name())
                    .filter(found::add)
                    .forEach(open::add);
        }
        return found;
    }

    private QuotaLimitBuilder row(Ref object, QuotaScope scope, String name, String resource, String setting) {
        return QuotaLimit.of(
                        String.join("/", source, object.text(), setting, resource),
                        ParticipantRef.direct(source),
                        scope,
                        name,
                        resource)
                .setting(setting)
                .origins(List.of(cluster.origin(source, object)));
    }

    private void add(QuotaLimit row, String mention) {
        rows.add(row);
        mentions.put(row.key(), mention);
    }

    private static String resource(String name, String otherwise) {
        return Amounts.countsCards(name)
                ? QuotaLimit.GPU
                : name.equals(QuotaLimit.CPU) || name.equals(QuotaLimit.MEMORY) ? name : otherwise;
    }
}
