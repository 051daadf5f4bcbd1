package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.FairShare;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.rows.JobRequests;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Association;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One round's quotas and tenants: accounting's lists, held against the jobs. */
final class QuotaRound {
    private final Origin origin;
    private final Accounting.Lists lists;
    private final AccountTree tree;
    private final Map<List<Applicant>, List<Task>> unfinished;
    private final Set<Applicant> active;
    final List<Message> notes = new ArrayList<>();
    final List<QuotaLimit> quotas;
    final boolean hidesAccounts;

    QuotaRound(Origin origin, Accounting.Lists lists, SiteLimits.Jobs jobs, List<String> queues, JobAmounts amounts) {
        this.origin = origin;
        this.lists = lists;
        tree = new AccountTree(ofThisCluster(jobs.requests()));
        // Every cluster has a root account, so an empty list is one that was filtered.
        hidesAccounts = lists.associations().isEmpty() || tree.lacksAccounts();
        // Slurm stops counting a job once it is completing.
        unfinished = jobs.rows().stream()
                .filter(job -> !job.state().finished() && !"COMPLETING".equals(job.rawState()))
                .collect(Collectors.groupingBy(Applicant::of));
        active = unfinished.keySet().stream().flatMap(List::stream).collect(Collectors.toSet());
        List<QuotaLimit> rows = new LimitRows(origin, lists, tree, queues, jobs.qosOfQueue(), active).all();
        LimitUse use = new LimitUse(rows, unfinished, amounts);
        boolean hidden = hidesJobs(jobs.rows());
        // With PrivateData=users, a job's account may lie below any of those that are shown.
        boolean strangers = active.stream().anyMatch(who -> !tree.has(who.tenant()));
        quotas = rows.stream()
                .map(row -> use.addTo(
                        row,
                        jobs.incomplete()
                                || (hidden
                                        && (row.user() == null
                                                || !row.user()
                                                        .equals(lists.site().user())))
                                || (strangers
                                        && row.scope() == QuotaScope.ACCOUNT
                                        && row.tenant() != null
                                        && row.user() == null)))
                .toList();
        if (hidesAccounts) {
            notes.add(Message.of("quota.note.hiddenAccounts"));
        }
        if (hidden && (!active.isEmpty() || quotas.stream().anyMatch(QuotaLimit::usedAtLeast))) {
            notes.add(Message.of("quota.note.visibleOnly"));
        }
        if (!rows.isEmpty() && lists.site().unenforced()) {
            notes.add(Message.of("quota.note.unenforced"));
        }
        if (jobs.rows().stream().anyMatch(amounts::holdsUncountedGpus)) {
            notes.add(Message.of("quota.note.noGpus"));
        }
    }

    /** One for each account, with its own fair share and those of its users who have jobs. */
    List<Tenant> tenants() {
        ParticipantRef place = ParticipantRef.direct(origin.source());
        Set<Member> busy = active.stream().flatMap(who -> tree.of(who).stream()).collect(Collectors.toSet());
        Map<String, List<FairShare>> shares = lists.shares().stream()
                .filter(row -> row.member().user() == null || busy.contains(row.member()))
                .map(row -> new FairShare(
                        place, row.member().account(), row.member().user(), row.share(), row.usage(), row.factor()))
                .collect(Collectors.groupingBy(FairShare::account));
        return tree.all().stream()
                .map(row -> row.member().account())
                .distinct()
                .filter(account -> !account.equals(AccountTree.ROOT))
                .map(account -> TenantBuilder.builder()
                        .id(account)
                        .name(account)
                        .fairShares(shares.getOrDefault(
                                account, List.of(new FairShare(place, account, null, null, null, null))))
                        .origins(List.of(new Origin(origin.source(), account, origin.carriedOver())))
                        .build())
                .toList();
    }

    /** One database may serve several clusters, and before v0.0.40 only the jobs tell which one this is. */
    private List<Association> ofThisCluster(JobRequests jobs) {
        Map<String, List<Association>> byCluster =
                lists.associations().stream().collect(Collectors.groupingBy(Association::cluster));
        Optional<String> cluster = Optional.ofNullable(lists.site().cluster())
                .or(jobs::cluster)
                .map(Names::lower)
                .filter(byCluster::containsKey);
        if (cluster.isEmpty() && byCluster.size() > 1) {
            notes.add(Accounting.unread(Message.of("quota.whichCluster")));
            return List.of();
        }
        return cluster.map(byCluster::get).orElse(lists.associations());
    }

    /** Where the site does not tell, only another user's job proves that the list is whole. */
    private boolean hidesJobs(List<Task> jobs) {
        Boolean told = lists.site().hidesJobs();
        return told != null
                ? told
                : Stream.concat(
                                        Stream.ofNullable(lists.site().user()),
                                        jobs.stream().map(Task::user))
                                .distinct()
                                .limit(2)
                                .count()
                        < 2;
    }
}
