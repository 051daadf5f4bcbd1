package dev.pcmconsole.services.slurm.limits;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.services.slurm.notation.LimitSetting;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Association;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Member;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Qos;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Rule;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row of each limit that is set, still without its use. A limit on each user or account also gets a row for each
 * of them that has jobs.
 *
 * @param qosOfQueue the QOS that each partition imposes
 * @param active those that have jobs
 */
record LimitRows(
        Origin origin,
        Accounting.Lists lists,
        AccountTree tree,
        List<String> queues,
        Map<String, String> qosOfQueue,
        Set<Applicant> active) {
    List<QuotaLimit> all() {
        List<QuotaLimit> rows = new ArrayList<>();
        Set<Member> busy = active.stream().flatMap(who -> tree.of(who).stream()).collect(Collectors.toSet());
        Map<Member, Map<String, Double>> spent =
                lists.shares().stream().collect(Collectors.toMap(Share::member, Share::minutesUsed));
        for (Association association : tree.all()) {
            Member member = association.member();
            for (Rule rule : association.rules()) {
                boolean counted = rule.setting().per() == Per.USER && member.user() != null && busy.contains(member);
                if (counted || !tree.inherits(association, rule)) {
                    rows.add(ofAccount(member, rule, spent.getOrDefault(member, Map.of())));
                }
            }
        }
        lists.qos().stream().filter(qos -> !qos.rules().isEmpty()).forEach(qos -> addQos(qos, rows));
        return rows;
    }

    private QuotaLimit ofAccount(Member member, Rule rule, Map<String, Double> spent) {
        String account = member.account();
        QuotaLimitBuilder row = row(
                QuotaScope.ACCOUNT,
                account,
                requireNonNullElse(member.user(), "") + "/" + requireNonNullElse(member.partition(), ""),
                rule);
        if (member.user() != null) {
            row.tenant(account).user(member.user()).tenants(List.of(account)).queues(tree.queuesOf(member, queues));
        } else if (!account.equals(AccountTree.ROOT)) {
            row.tenant(account).tenants(tree.coveredBy(account, rule));
        }
        return row.used(row.budget() ? spent.get(rule.tres()) : null).build();
    }

    private void addQos(Qos qos, List<QuotaLimit> rows) {
        List<String> imposing = queues.stream()
                .filter(queue -> qos.name().equals(qosOfQueue.get(queue)))
                .toList();
        List<Applicant> inside = active.stream()
                .filter(who -> qos.name().equals(who.qos()) || qos.name().equals(qosOfQueue.get(who.queue())))
                .toList();
        for (Rule rule : qos.rules()) {
            Function<String, QuotaLimitBuilder> row = member -> row(QuotaScope.QOS, qos.name(), member, rule)
                    .queues(imposing)
                    .overridesQueue(qos.overridesQueue());
            rows.add(row.apply("").build());
            if (rule.setting().per() == Per.USER) {
                names(inside, Applicant::user)
                        .forEach(user -> rows.add(row.apply(user).user(user).build()));
            } else if (rule.setting().per() == Per.TENANT) {
                names(inside, Applicant::tenant)
                        .forEach(account -> rows.add(row.apply(account)
                                .tenant(account)
                                .tenants(List.of(account))
                                .build()));
            }
        }
    }

    private QuotaLimitBuilder row(QuotaScope scope, String name, String member, Rule rule) {
        LimitSetting setting = rule.setting();
        String resource = JobAmounts.resource(rule);
        String key = String.join("/", origin.source(), Names.of(scope), name, member, setting.name(), resource);
        return QuotaLimit.of(key, ParticipantRef.direct(origin.source()), scope, name, resource)
                .per(setting.per())
                .setting(setting.name())
                .limit(rule.amount() * JobAmounts.unit(resource))
                .budget(setting.per() == Per.ALL
                        && (setting.form() == LimitSetting.Form.TRES_MINUTES
                                || setting.form() == LimitSetting.Form.WALL))
                .unenforced(lists.site().unenforced())
                .origins(List.of(origin));
    }

    private static Stream<String> names(List<Applicant> all, Function<Applicant, @Nullable String> name) {
        return all.stream().map(name).filter(Objects::nonNull).distinct().sorted();
    }
}
