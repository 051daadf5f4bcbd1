package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.insight.Coverage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the rules' findings through time: pending, firing, resolved. It does no I/O, and is for one thread. */
public final class AlertBook {
    /** How many resolved alerts are kept at hand. */
    public static final int PAST = 500;

    private static final List<Function<RuleInput, Stream<Finding>>> RULES = List.of(
            SiteRules::sources,
            SiteRules::silence,
            SiteRules::downNodes,
            WorkRules::waiting,
            WorkRules::failures,
            QuotaRules::full,
            ServingRules::instances,
            ServingRules::saturation,
            ServingRules::errors,
            CardRules::heat,
            CardRules::faults,
            CardRules::idleness,
            SupplyRules::disks,
            SupplyRules::participants);

    /** For how long an Alertmanager may still list the copy of an alert that is over. */
    private static final Duration COPY_LINGERS = Duration.ofMinutes(5);

    private final EndedTasks endedTasks = new EndedTasks();
    private final Deque<Alert> past = new ArrayDeque<>();
    private Map<String, Alert> active = new HashMap<>();

    /** The fleet with the alerts that one reading can give, for a command. */
    public static Fleet once(Fleet fleet, Thresholds rules) {
        AlertBook book = new AlertBook();
        book.advance(fleet, rules, fleet.time());
        return fleet.withAlerts(book.alerts(Map.of(), fleet.time()));
    }

    /**
     * Takes up where an earlier run left off, so that what was firing is not raised a second time. It may come late:
     * an alert that has fired in this run stays as it is.
     */
    public void restore(List<Alert> earlier) {
        Set<String> firedHere = Stream.concat(active.values().stream(), past.stream())
                .filter(alert -> alert.fired() != null)
                .map(Alert::id)
                .collect(Collectors.toSet());
        for (Alert alert : earlier.stream().sorted(Alert.URGENCY).toList()) {
            if (!alert.active() && past.size() < PAST) {
                past.addLast(alert);
            } else if (alert.active() && !firedHere.contains(alert.id())) {
                active.put(
                        alert.id(),
                        AlertBuilder.builder(alert).blind(true).goodSince(null).build());
            }
        }
    }

    /**
     * Carries on with the alerts that another console left firing. One that this console has seen end stays over, and one
     * that it has too takes the other's times, so that an acknowledgement of it still applies.
     */
    public void adopt(List<Alert> firing) {
        for (Alert other : firing) {
            Alert own = active.get(other.id());
            boolean over = past.stream()
                    .anyMatch(alert -> alert.id().equals(other.id())
                            && !requireNonNull(alert.resolved()).isBefore(requireNonNull(other.fired())));
            if (own == null ? !over : own.fired() == null) {
                active.put(
                        other.id(),
                        AlertBuilder.builder(other).blind(true).goodSince(null).build());
            } else if (own != null && own.severity().compareTo(other.severity()) >= 0) {
                active.put(
                        other.id(),
                        AlertBuilder.builder(own)
                                .since(other.since())
                                .raised(other.raised())
                                .fired(other.fired())
                                .build());
            }
        }
    }

    public List<AlertChange> advance(Fleet fleet, Thresholds rules, Instant now) {
        Set<String> firing = active.values().stream()
                .filter(alert -> alert.state() == AlertState.FIRING)
                .map(Alert::id)
                .collect(Collectors.toSet());
        RuleInput input = new RuleInput(
                fleet,
                Freshness.of(fleet),
                rules,
                now,
                firing,
                endedTasks.after(now.minus(rules.of(AlertRule.FAILURE_BURST).time()), fleet));
        List<AlertChange> changes = new ArrayList<>();
        Map<String, Alert> next = new HashMap<>();
        boolean early = new Coverage(fleet.sources()).awaitsCoordinator();
        Consumer<Finding> follow = finding -> {
            if (rules.of(finding.rule()).enabled()) {
                next.computeIfAbsent(finding.id(), id -> confirm(active.get(id), finding, input, changes));
            }
        };
        (early ? SiteRules.sources(input) : RULES.stream().flatMap(rule -> rule.apply(input))).forEach(follow);
        ForeignRules foreign = new ForeignRules(input);
        if (!early) {
            foreign.findings(id -> next.containsKey(id) || active.containsKey(id) || justEnded(id, rules, now))
                    .forEach(follow);
        }
        RecoveryCheck recovery = new RecoveryCheck(input, foreign);
        for (Alert alert : active.values()) {
            if (!next.containsKey(alert.id())) {
                boolean over = !rules.of(alert.finding().rule()).enabled() || (!early && recovery.isOver(alert));
                miss(alert, over, input, changes).ifPresent(kept -> next.put(kept.id(), kept));
            }
        }
        next.replaceAll((id, alert) -> foreign.withRemote(alert));
        active = next;
        return changes;
    }

    private boolean justEnded(String id, Thresholds rules, Instant now) {
        Duration linger = rules.clearAfter().plus(COPY_LINGERS);
        return past.stream()
                .anyMatch(alert -> alert.id().equals(id)
                        && requireNonNullElse(alert.resolved(), now)
                                .plus(linger)
                                .isAfter(now));
    }

    /** All alerts, active and past, the most urgent first. */
    public List<Alert> alerts(Map<String, Handling> handlings, Instant now) {
        return alerts(new Handlings(handlings, Map.of()), now);
    }

    public List<Alert> alerts(Handlings handlings, Instant now) {
        return handlings.applyTo(
                Stream.concat(active.values().stream(), past.stream()).toList(), now);
    }

    private static Alert confirm(@Nullable Alert before, Finding finding, RuleInput input, List<AlertChange> changes) {
        Instant now = input.now();
        Instant since = Collections.min(
                List.of(now, requireNonNullElse(finding.since(), now), before == null ? now : before.since()));
        Instant fired = before == null ? null : before.fired();
        boolean fires =
                fired == null && !since.plus(input.rules().hold(finding.rule())).isAfter(now);
        boolean graver = before != null && finding.severity().compareTo(before.severity()) < 0;
        // While it fires it keeps its gravest severity, or a service that restarts in a loop would escalate each time.
        Finding kept = before != null && fired != null && !graver
                ? FindingBuilder.builder(finding).severity(before.severity()).build()
                : finding;
        Alert alert = new Alert(
                kept,
                fires || fired != null ? AlertState.FIRING : AlertState.PENDING,
                since,
                before == null || graver ? now : before.raised(),
                now,
                fires ? now : fired,
                null,
                false,
                Handling.NONE);
        if (fires || (fired != null && graver)) {
            changes.add(new AlertChange(fires ? AlertChange.Step.FIRED : AlertChange.Step.ESCALATED, now, alert));
        }
        return alert;
    }

    /**
     * For an alert that no rule found this time. A pending one is dropped, and a firing one is resolved once it has
     * been over for {@code clearAfter}. An Alertmanager's needs no such wait, since its sender has decided.
     */
    private Optional<Alert> miss(Alert alert, boolean over, RuleInput input, List<AlertChange> changes) {
        if (alert.state() == AlertState.PENDING) {
            return Optional.empty();
        }
        Instant goodSince = over ? requireNonNullElse(alert.goodSince(), input.now()) : null;
        AlertBuilder next =
                AlertBuilder.builder(alert).blind(!over).goodSince(goodSince).handling(Handling.NONE);
        Duration wait = alert.foreign() ? Duration.ZERO : input.rules().clearAfter();
        if (goodSince == null || goodSince.plus(wait).isAfter(input.now())) {
            return Optional.of(next.build());
        }
        Alert resolved = next.state(AlertState.RESOLVED).build();
        past.addFirst(resolved);
        if (past.size() > PAST) {
            past.removeLast();
        }
        changes.add(new AlertChange(AlertChange.Step.RESOLVED, input.now(), resolved));
        return Optional.empty();
    }
}
