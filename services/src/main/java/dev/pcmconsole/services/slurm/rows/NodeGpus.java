package dev.pcmconsole.services.slurm.rows;

import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.slurm.notation.Gres;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node's cards. One is in use if a job holds it whole, or holds a shard or an MPS share of it.
 *
 * @param offered the node's {@code gres}
 * @param inUse its {@code gres_used}, or null if the reply has no such field
 */
record NodeGpus(List<Gres> offered, @Nullable List<Gres> inUse, NodeCondition condition) {
    Pool all() {
        return pool(gres -> true);
    }

    @Nullable
    String models() {
        return Gres.types(matching(offered, Gres::isCard));
    }

    /** Empty where the cards have no type. */
    Map<String, Pool> byModel() {
        List<Gres> cards = matching(offered, Gres::isCard);
        boolean oneModel = cards.stream().map(Gres::type).distinct().count() == 1;
        boolean usedWithoutType = inUse != null
                && inUse.stream()
                        .anyMatch(gres -> (gres.isCard() || gres.isShare()) && gres.type() == null && gres.count() > 0);
        Map<String, Pool> pools = new HashMap<>();
        for (Gres card : cards) {
            String model = card.type();
            if (model != null) {
                Pool own = oneModel ? all() : pool(gres -> model.equals(gres.type()));
                // On a mixed node, use that names no type may be of any model.
                pools.put(
                        model, usedWithoutType && !oneModel ? new Pool(own.total(), null, condition.free(null)) : own);
            }
        }
        return Map.copyOf(pools);
    }

    private Pool pool(Predicate<Gres> ofModel) {
        long total = Gres.total(matching(offered, ofModel.and(Gres::isCard)));
        if (total == 0) {
            return Pool.of(0, 0, 0);
        }
        Long used = inUse == null ? null : used(total, matching(inUse, ofModel), matching(offered, ofModel));
        return new Pool(total, used, condition.free(used == null ? null : Math.max(0, total - used)));
    }

    private static @Nullable Long used(long total, List<Gres> inUse, List<Gres> offered) {
        long whole = Gres.total(matching(inUse, Gres::isCard));
        List<Gres> shares = matching(inUse, gres -> gres.isShare() && gres.count() > 0);
        if (shares.isEmpty()) {
            return whole;
        }
        long left = Math.max(0, total - whole);
        if (shares.stream().noneMatch(share -> share.indexes().isEmpty())) {
            // Slurm never gives out a card both whole and in shares, so the two add up.
            return whole
                    + Math.min(
                            left,
                            shares.stream()
                                    .mapToLong(share -> share.indexes().size())
                                    .sum());
        }
        // A bare number of shares may be packed on few cards or spread over many. It tells only where both agree.
        long taken = Gres.total(shares);
        long onOffer = Gres.total(matching(offered, Gres::isShare));
        long fewest = onOffer == 0 ? 1 : (long) Math.ceil((double) taken * total / onOffer);
        long most = Math.min(left, taken);
        return fewest >= most ? Long.valueOf(whole + most) : null;
    }

    private static List<Gres> matching(List<Gres> entries, Predicate<Gres> rule) {
        return entries.stream().filter(rule).toList();
    }
}
