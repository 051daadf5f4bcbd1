package dev.pcmconsole.services.alertmanager;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.services.action.Offer;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Carries out the {@link SilencePlan}, when the history's silences change and at the pace of the connection. */
final class SilenceRelay {
    /** Each try is two lines of the audit log. */
    private static final Duration AFTER_FAILED_WRITE = Duration.ofMinutes(1);

    private final History history;
    private final Operator operator;
    private final Clock clock;
    private Map<String, Instant> compared = Map.of();
    private Instant tried = Instant.EPOCH;
    private Duration rest = Duration.ZERO;
    private volatile @Nullable Message failure;

    SilenceRelay(History history, Operator operator, Clock clock) {
        this.history = history;
        this.operator = operator;
        this.clock = clock;
    }

    Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    /** For a console that does not lead. It compares at once if it comes to. */
    void rest() {
        failure = null;
        rest = Duration.ZERO;
    }

    /** Returns whether it wrote to the Alertmanager. An unreadable history changes nothing there. */
    boolean run(SourceOpener.Opened opened, Instances instances) {
        Instant now = clock.instant();
        try {
            Map<String, Handling> handlings = history.handlings();
            Map<String, Instant> own = new HashMap<>();
            handlings.forEach((id, handling) -> Optional.ofNullable(handling.silencedUntil())
                    .filter(until -> until.isAfter(now) && !id.startsWith(AlertRule.ALERTMANAGER.key() + ":"))
                    .ifPresent(until -> own.put(id, until)));
            if (own.equals(compared) && Duration.between(tried, now).abs().compareTo(rest) < 0) {
                return false;
            }
            compared = own;
            tried = now;
            rest = opened.connection().refresh();
            Instances.Silences listed = SourceCalls.guarded(
                    opened.context().redactor(),
                    () -> instances.silences(silence -> silence.relayedFor().isPresent()));
            SilencePlan plan = SilencePlan.of(own, listed.byId().values());
            drop(plan.toDrop(), own);
            List<Result> results = new ArrayList<>();
            // The new copy comes first, so that a silence that is replaced leaves no gap in which someone is paged.
            plan.toCopy()
                    .forEach(id -> results.add(copy(
                            id,
                            requireNonNull(handlings.get(id)),
                            listed.answers().first(),
                            opened)));
            plan.toExpire()
                    .forEach(old ->
                            listed.holder(old.id()).ifPresent(holder -> results.add(expire(old, holder, opened))));
            failure = results.stream()
                    .filter(result -> result.outcome() != Outcome.DONE)
                    .findFirst()
                    .map(Result::message)
                    .orElse(null);
            if (failure != null) {
                rest = AFTER_FAILED_WRITE;
            }
            return !results.isEmpty();
        } catch (HistoryException e) {
            failure = e.reason();
            rest = Duration.ZERO;
        } catch (SourceException e) {
            failure = e.reason();
        }
        return false;
    }

    /** A silence that an operator has set anew in the meantime stays. */
    private void drop(List<String> ids, Map<String, Instant> own) throws HistoryException {
        Map<String, UnaryOperator<Handling>> changes = new HashMap<>();
        ids.forEach(id -> changes.put(
                id, stored -> Objects.equals(stored.silencedUntil(), own.get(id)) ? stored.withoutSilence() : stored));
        if (!changes.isEmpty()) {
            history.changeHandlings(changes);
        }
    }

    private Result copy(String alertId, Handling handling, Instance instance, SourceOpener.Opened opened) {
        Instant until = requireNonNull(handling.silencedUntil());
        String by = requireNonNullElse(handling.silencedBy(), ForeignAlert.MARKER.getValue());
        String note = opened.context().redactor().rowText(handling.note());
        Map<String, String> labels = ListedSilence.relayLabels(alertId);
        return operator.relay(
                new SilenceActions.Create(Duration.between(tried, until), note, by),
                offer("{" + ForeignAlert.selector(labels) + "}", opened),
                () -> {
                    instance.silence(labels, until, by, ListedSilence.relayComment(note, until), Http::deliver);
                    return Result.done(Message.of("alertmanager.silenced", instance.address));
                });
    }

    private Result expire(ListedSilence silence, Instance holder, SourceOpener.Opened opened) {
        return operator.relay(
                new SilenceActions.End(),
                offer(silence.row(opened.connection().name()).label(), opened),
                () -> {
                    holder.expire(silence.id(), Http::deliver);
                    return Result.done(Message.of("alertmanager.ended"));
                });
    }

    private static Offer.Ready offer(String label, SourceOpener.Opened opened) {
        return new Offer.Ready(
                new Target(label, null, new Origin(opened.connection().name(), ""), null), opened, null);
    }
}
