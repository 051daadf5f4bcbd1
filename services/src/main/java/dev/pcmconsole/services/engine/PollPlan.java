package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.http.AddressGuard;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What to poll: the configured connections and the metrics servers that participants name, each URL once.
 *
 * @param refused the metrics addresses that are not followed, and why
 */
public record PollPlan(List<Target> targets, List<SourceStatus> refused) {
    /**
     * One server to poll.
     *
     * @param twins other configured connections to the same server, which share its status
     */
    public record Target(Connection connection, List<Claim> claims, List<Connection> twins) {
        private static Target of(Connection connection) {
            return new Target(connection, new ArrayList<>(), new ArrayList<>());
        }
    }

    /** {@code reports} gives a connection's latest report, or null. */
    public static PollPlan of(
            List<Connection> connections, Function<String, @Nullable Report> reports, SourceType metrics) {
        PollPlan plan = new PollPlan(new ArrayList<>(), new ArrayList<>());
        connections.forEach(plan::configure);
        Map<HttpUrl, Target> byUrl = new HashMap<>();
        plan.targets.stream()
                .filter(target -> target.connection().type().equals(metrics))
                .forEach(target -> byUrl.putIfAbsent(target.connection().endpoint(), target));
        Set<String> names = new HashSet<>();
        for (Connection coordinator : connections) {
            Report report = coordinator.followMetricsUrls() ? reports.apply(coordinator.name()) : null;
            if (report != null) {
                report.participants()
                        .forEach(participant -> plan.follow(participant, coordinator, metrics, byUrl, names));
            }
        }
        return plan;
    }

    private void configure(Connection connection) {
        Target target = targets.stream()
                .filter(known -> sameServer(known.connection(), connection))
                .findFirst()
                .orElse(null);
        if (target == null) {
            target = Target.of(connection);
            targets.add(target);
        } else {
            target.twins().add(connection);
        }
        target.claims()
                .add(new Claim(
                        connection.name(), connection.text(Setting.PARTICIPANT).orElse(null), connection.selector()));
    }

    private static boolean sameServer(Connection a, Connection b) {
        return a.type().role() == SourceRole.METRICS
                && a.type().equals(b.type())
                && a.url() != null
                && Objects.equals(a.url(), b.url())
                && Objects.equals(a.ssh(), b.ssh())
                && Objects.equals(a.token(), b.token())
                // One Mimir serves a different tenant for each value of a header.
                && a.headers().equals(b.headers())
                && a.secretHeaders().equals(b.secretHeaders());
    }

    private void follow(
            Participant participant,
            Connection coordinator,
            SourceType metrics,
            Map<HttpUrl, Target> byUrl,
            Set<String> names) {
        String reported = participant.metricsUrl();
        if (reported == null) {
            return;
        }
        // A configured name has no slash, so these cannot clash with one.
        String plain = participant.name() + "/metrics";
        String name = names.add(plain) ? plain : participant.key() + "/metrics";
        try {
            Target target = byUrl.computeIfAbsent(AddressGuard.followable(reported), url -> {
                targets.add(Target.of(followed(name, metrics, url, coordinator)));
                return targets.get(targets.size() - 1);
            });
            target.claims().add(new Claim(target.connection().name(), participant.key(), Map.of()));
        } catch (SourceException e) {
            refused.add(SourceStatusBuilder.builder(
                            Statuses.loading(followed(name, metrics, coordinator.endpoint(), coordinator)))
                    .address(Masking.text(reported))
                    .state(e.state())
                    .messages(List.of(e.reason()))
                    .build());
        }
    }

    /** It takes the coordinator's pace and private authority, and never its token or client certificate. */
    private static Connection followed(String name, SourceType metrics, HttpUrl url, Connection coordinator) {
        TlsFiles tls = coordinator.tls();
        return Connection.to(name, metrics, url)
                .followed(true)
                .readOnly(true)
                .refresh(coordinator.refresh())
                .timeout(coordinator.timeout())
                .tls(tls == null ? null : new TlsFiles(tls.ca(), null, null))
                .build();
    }
}
