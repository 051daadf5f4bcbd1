package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.NotOffered;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The card names and balances of AI clusters. Each costs a call, so a round reads only the few that were read longest ago. */
public final class ClusterAccounts {
    private static final Duration READ_EVERY = Duration.ofMinutes(2);
    private static final int CLUSTERS_A_ROUND = 10;

    record Account(List<String> cards, @Nullable Amount balance, Instant readAt) {}

    private static final Account UNREAD = new Account(List.of(), null, Instant.EPOCH);

    private final RestApi api;
    private final Map<String, Account> accounts = new HashMap<>();

    public ClusterAccounts(RestApi api) {
        this.api = api;
    }

    public void read(Collection<Cluster> clusters) {
        accounts.keySet().retainAll(clusters.stream().map(Cluster::id).collect(Collectors.toSet()));
        List<Cluster> due = clusters.stream()
                .filter(cluster ->
                        cluster.isAi() && api.passed(READ_EVERY, of(cluster).readAt()))
                .sorted(Comparator.comparing(cluster -> of(cluster).readAt()))
                .limit(CLUSTERS_A_ROUND)
                .toList();
        for (Cluster cluster : due) {
            try {
                List<String> cards =
                        JsonFields.strings(readOrMissing(Route.CARDS, cluster).path("cards"));
                Double balance =
                        JsonFields.number(readOrMissing(Route.BALANCE, cluster).path("balance"));
                accounts.put(
                        cluster.id(), new Account(cards, balance == null ? null : new Amount(balance, ""), api.now()));
            } catch (SourceException silent) {
                accounts.put(cluster.id(), new Account(of(cluster).cards(), null, api.now()));
                return;
            }
        }
    }

    /** Makes all of them due, and keeps the order in which they take turns. */
    public void expire() {
        accounts.replaceAll((id, account) ->
                new Account(account.cards(), account.balance(), account.readAt().minus(READ_EVERY)));
    }

    Account of(Cluster cluster) {
        return accounts.getOrDefault(cluster.id(), UNREAD);
    }

    /** Many kinds of cluster keep no balance, so a refusal only leaves the figure unknown. */
    private JsonNode readOrMissing(Route route, Cluster cluster) throws SourceException {
        try {
            return api.read(route.with(cluster.adapter().id(), cluster.id()));
        } catch (Refused | NotOffered unknown) {
            return MissingNode.getInstance();
        }
    }
}
