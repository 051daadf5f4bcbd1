package dev.pcmconsole.app.kit.quotas;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.serving.ServingWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.quota.QuotaWords;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a limit, and the jobs that fill it. */
public record QuotaLines(Presenter show) {
    /** Such as "Cores" or "Running jobs per user". */
    public String resource(QuotaLimit limit) {
        Texts texts = show.texts();
        String resource = switch (limit.resource()) {
            case QuotaLimit.CPU -> texts.get("field.cpus");
            case QuotaLimit.MEMORY -> texts.get("field.memoryBytes");
            case QuotaLimit.GPU -> texts.get("field.gpus");
            case QuotaLimit.NODES -> texts.get("field.nodes");
            case QuotaLimit.JOBS -> texts.get("quota.resource.jobs");
            case QuotaLimit.SUBMITTED -> texts.get("quota.resource.submitted");
            case QuotaLimit.WALL -> texts.get("quota.resource.wall");
            default -> limit.resource();
        };
        return limit.per() == Per.ALL ? resource : texts.get("quota.resource.per", resource, texts.word(limit.per()));
    }

    /** A bar with "6 / 8", or the limit alone where there is no use to show. */
    public Shown use(QuotaLimit limit) {
        String whole = show.quantity(limit.limit(), limit.unit()).text();
        Double used = limit.used();
        if (used == null) {
            return limit.boundsEach()
                    ? Shown.text(show.texts().get("quota.atMost", whole))
                    : Shown.text(null).withAside("/ " + whole);
        }
        String figure = show.quantity(used, limit.unit()).text();
        return Shown.bar(limit.full() ? 1 : used / limit.limit(), limit.usedAtLeast() ? "≥ " + figure : figure)
                .withAside("/ " + whole);
    }

    /** A link, if the fleet has such a tenant. A limit or a reservation may name one that has no work. */
    public Shown tenant(String name, Fleet fleet) {
        return fleet.tenants().stream().anyMatch(tenant -> tenant.name().equals(name))
                ? show.tenant(name)
                : Shown.text(name);
    }

    /** A limit is trouble only while work waits on it. */
    public Shown waiting(QuotaLimit limit) {
        return limit.waitingTasks() == 0
                ? Shown.NOTHING
                : Shown.marked(Mark.WARNING, show.texts().formats().number(limit.waitingTasks()));
    }

    /** One line that leads to the limit's row. Its owner is left out if that is {@code obvious}. */
    public void item(QuotaLimit limit, String obvious, DetailBuilder detail) {
        String owner = show.texts().get(QuotaWords.owner(limit));
        String name = owner.equals(obvious) ? resource(limit) : owner + " · " + resource(limit);
        detail.item(
                (limit.waitingTasks() > 0 ? Shown.marked(Mark.WARNING, name) : Shown.text(name))
                        .linkedTo(Link.toRow(RowKind.QUOTAS, limit.key())),
                use(limit));
    }

    /** Lists the jobs whose use adds up to the limit's, the largest first. */
    public void filledBy(QuotaLimit limit, Fleet fleet, DetailBuilder detail) {
        if (limit.used() == null || limit.budget() || limit.selective()) {
            return;
        }
        boolean alsoWaiting = limit.resource().equals(QuotaLimit.SUBMITTED);
        boolean cards = limit.resource().equals(QuotaLimit.GPU);
        List<Task> tasks = fleet.tasks().stream()
                .filter(task -> (alsoWaiting ? !task.state().finished() && !task.gone() : task.holdsResources())
                        && limit.counts(task)
                        && !(cards && Need.amount(task, QuotaLimit.GPU) == 0))
                .sorted(Comparator.comparingDouble(task -> -Need.amount(task, limit.resource())))
                .toList();
        String filter = filter(limit, tasks, fleet)
                + (alsoWaiting ? " state:running,suspended,pending" : " state:running,suspended")
                + (cards ? " gpus>0" : "");
        detail.list("quota.filledBy", RowKind.TASKS, tasks, filter, task -> {
            double amount = Need.amount(task, limit.resource());
            String who = Stream.of(task.tenant(), task.user())
                    .filter(name -> name != null)
                    .distinct()
                    .collect(Collectors.joining(" · "));
            return Shown.text(amount > 0 ? show.texts().get(QuotaWords.amount(limit, amount)) : "")
                    .withAside(who);
        });
        if (limit.scope() == QuotaScope.NAMESPACE) {
            detail.list(
                    "word.RowKind.serving",
                    RowKind.SERVING,
                    fleet.serving().stream()
                            .filter(job ->
                                    job.isOn(limit.participant().key()) && Objects.equals(job.tenant(), limit.tenant()))
                            .toList(),
                    Filter.on(limit.participant(), fleet) + " " + anyOf("tenant", Stream.of(limit.tenant())),
                    new ServingWords(show)::health);
        }
    }

    /** The terms that select these tasks of a limit, whatever their state. A parent has too many accounts to name all. */
    public static String filter(QuotaLimit limit, List<Task> tasks, Fleet fleet) {
        boolean byQos = limit.scope() == QuotaScope.QOS;
        return Stream.of(
                        Filter.on(limit.participant(), fleet),
                        limit.tenants().isEmpty()
                                ? ""
                                : anyOf("tenant", tasks.stream().map(Task::tenant)),
                        anyOf("user", Stream.of(limit.user())),
                        byQos ? anyOf("qos", tasks.stream().map(Task::qos)) : "",
                        limit.queues().isEmpty()
                                ? ""
                                : anyOf("queue", tasks.stream().map(Task::queue)))
                .filter(term -> !term.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static String anyOf(String field, Stream<@Nullable String> values) {
        return Filter.anyOf(
                field, values.filter(value -> value != null).distinct().sorted().toList());
    }
}
