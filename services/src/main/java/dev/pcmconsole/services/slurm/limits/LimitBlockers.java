package dev.pcmconsole.services.slurm.limits;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the limit behind Slurm's word for a wait, with its owner and figures. */
final class LimitBlockers {
    private final Limits limits;
    private final boolean hidesAccounts;
    private final JobAmounts amounts;
    private final Map<Applicant, List<QuotaLimit>> binding = new HashMap<>();
    private final Map<String, Optional<LimitWord>> words = new HashMap<>();
    private final Set<String> unexplained = new HashSet<>();

    LimitBlockers(List<QuotaLimit> rows, boolean hidesAccounts, JobAmounts amounts) {
        this.hidesAccounts = hidesAccounts;
        this.limits = new Limits(rows);
        this.amounts = amounts;
    }

    /** Nothing unless Slurm says that a limit holds the job back. */
    Optional<Blocker> of(Task job) {
        String reason = requireNonNullElse(job.reason(), "");
        return words.computeIfAbsent(reason, LimitWord::of).map(word -> {
            List<Blocker> inQueues = Applicant.of(job).stream()
                    .map(who -> inQueue(job, who, word, reason))
                    .toList();
            // A job that waits in several queues is barred for good only if it is in all.
            Blocker found = inQueues.stream()
                    .min(Comparator.comparing(Blocker::permanent).thenComparing(blocker -> blocker.quota() == null))
                    .orElseThrow();
            if (found.quota() == null && !hidesAccounts) {
                unexplained.add(reason + "/" + job.tenant() + "/" + job.qos());
            }
            return found;
        });
    }

    /** The kinds of wait that {@link #of} has found no limit for. */
    Set<String> unexplained() {
        return unexplained;
    }

    private Blocker inQueue(Task job, Applicant who, LimitWord word, String reason) {
        List<Need> all = binding.computeIfAbsent(who, limits::binding).stream()
                .map(limit -> Need.of(limit, resource -> amounts.of(job, resource)))
                .toList();
        List<Need> named = all.stream().filter(need -> word.names(need.limit())).toList();
        // Slurm names only the first obstacle, and a later one may never give way.
        Optional<Need> tooLarge = Stream.concat(
                        named.stream().filter(need -> !need.limit().budget()),
                        all.stream().filter(need -> barsForCertain(job, need.limit())))
                .filter(Need::tooLarge)
                .findFirst();
        if (tooLarge.isPresent()) {
            return new Blocker(
                    Message.of("quota.blocker.never", tooLarge.get().words()),
                    tooLarge.get().limit().key(),
                    true);
        }
        Optional<Need> full = named.stream().filter(Need::exceedsWhatIsLeft).findFirst();
        if (full.isPresent()) {
            return new Blocker(
                    Message.of("quota.blocker", full.get().words()),
                    full.get().limit().key(),
                    false);
        }
        if (hidesAccounts && word.scope() == QuotaScope.ACCOUNT) {
            return new Blocker(Message.of("quota.blocker.hiddenAccounts"), null, false);
        }
        List<Need> asked = named.stream().filter(need -> need.amount() > 0).toList();
        List<Need> open = asked.stream()
                .filter(need -> need.limit().usedAtLeast()
                        || (need.limit().budget() && need.limit().used() == null))
                .toList();
        if (!open.isEmpty()) {
            return new Blocker(
                    Message.of("quota.blocker.hidden", either(open)),
                    open.size() == 1 ? open.get(0).limit().key() : null,
                    false);
        }
        return new Blocker(
                asked.isEmpty()
                        ? Message.of("quota.blocker.noLimit", reason)
                        : Message.of("quota.blocker.unexplained", reason, either(asked)),
                null,
                false);
    }

    /** A site may let a job overdraw a budget, and Slurm shortens a job that has no time limit to the longest allowed. */
    private static boolean barsForCertain(Task job, QuotaLimit limit) {
        boolean timed =
                limit.resource().equals(QuotaLimit.WALL) || limit.resource().endsWith(QuotaLimit.MINUTES);
        return !limit.budget() && !(timed && Limit.finite(job.wallSeconds()) == null);
    }

    private static Message either(List<Need> needs) {
        return needs.stream()
                .limit(3)
                .map(Need::words)
                .reduce((one, other) -> Message.of("quota.blocker.list", one, other))
                .orElseThrow();
    }
}
