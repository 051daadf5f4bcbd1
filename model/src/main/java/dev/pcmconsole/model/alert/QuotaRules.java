package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaWords;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Quotas that are full while work waits on them. */
final class QuotaRules {
    private QuotaRules() {}

    /** A limit on each user or tenant is one cause, however many have reached it. A task that can never fit is no sign of a full quota. */
    static Stream<Finding> full(RuleInput input) {
        if (input.fleet().quotas().stream().allMatch(row -> row.waitingTasks() == 0)) {
            return Stream.empty();
        }
        Map<String, List<Task>> waiting = new HashMap<>();
        for (Task task : input.fleet().tasks()) {
            Blocker blocker = task.blockedBy();
            if (blocker != null
                    && blocker.quota() != null
                    && !blocker.permanent()
                    && !input.freshness().isStale(task)) {
                waiting.computeIfAbsent(blocker.quota(), key -> new ArrayList<>())
                        .add(task);
            }
        }
        return input.groups(input.fleet().quotas(), row -> waiting.containsKey(row.key()), QuotaRules::cause)
                .flatMap(group -> finding(input, group.getKey(), group.getValue(), waiting).stream());
    }

    /** Limits fail by themselves and leave their source ok, so a missing row proves nothing while a note says so. */
    static boolean read(Finding finding, Fleet fleet) {
        return finding.sources().stream()
                .flatMap(name -> fleet.source(name).stream())
                .noneMatch(source -> SourceNotes.unread(RowKind.QUOTAS, source));
    }

    private static Optional<Finding> finding(
            RuleInput input, String cause, List<QuotaLimit> rows, Map<String, List<Task>> waiting) {
        List<Task> tasks = rows.stream()
                .flatMap(row -> waiting.getOrDefault(row.key(), List.of()).stream())
                .toList();
        long count = tasks.stream().mapToLong(Task::count).sum();
        if (count < input.rules().of(AlertRule.QUOTA_FULL).threshold()) {
            return Optional.empty();
        }
        QuotaLimit first = rows.get(0);
        return Optional.of(RuleInput.about(AlertRule.QUOTA_FULL, cause, rows)
                .subject(first.name())
                .headline(Message.of(
                        "alerts.quotaFull",
                        QuotaWords.holder(first),
                        first.participant().name()))
                .detail(Message.of("alerts.quotaWaiting", count, new Need(first, 0).state()))
                .since(RuleInput.earliest(tasks.stream().map(Task::submitted)))
                .tenants(RuleInput.tenants(tasks))
                .link(input.link(RowKind.QUOTAS, rows, Filter.term("name", first.name()) + " waitingTasks>0"))
                .build());
    }

    private static String cause(QuotaLimit row) {
        return row.per() == Per.ALL
                ? row.key()
                : String.join(
                        "/",
                        RuleInput.placeOf(row),
                        Names.of(row.scope()),
                        row.name(),
                        Names.of(row.per()),
                        row.resource());
    }
}
