package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A finding, followed through time.
 *
 * @param since the evidence's own time, else when the console first saw it
 * @param raised when the console first saw it, or saw it become critical
 * @param confirmed when a reading last showed it
 * @param goodSince since when the readings have no longer shown it
 * @param blind there is no reading now, so it is neither confirmed nor over
 * @param handling where it holds no silence of its own, it takes the longest of {@code remote}
 * @param remote what an Alertmanager says of it: of one that was read there, or of one that was posted there
 */
@Buildable
public record Alert(
        Finding finding,
        AlertState state,
        Instant since,
        Instant raised,
        Instant confirmed,
        @Nullable Instant fired,
        @Nullable Instant goodSince,
        boolean blind,
        Handling handling,
        @Nullable ForeignAlert remote)
        implements Row {

    /** What is firing and unhandled comes first, the gravest and then the newest of it; what is over comes last. */
    public static final Comparator<Alert> URGENCY = Comparator.comparing((Alert alert) -> !alert.active())
            .thenComparing(alert -> alert.active() && alert.quiet())
            .thenComparing(Alert::state)
            .thenComparing(alert -> alert.active() ? alert.severity() : Severity.INFO)
            .thenComparing(alert -> requireNonNullElse(alert.resolved(), alert.since), Comparator.reverseOrder())
            .thenComparing(Alert::id);

    public Alert {
        if (remote != null
                && state != AlertState.RESOLVED
                && !handling.silenced()
                && !remote.silences().isEmpty()) {
            Silence longest = Collections.max(remote.silences(), Comparator.comparing(Silence::until));
            handling = handling.withSilence(longest.by(), longest.until(), longest.comment());
        }
    }

    /** One that no Alertmanager is known to hold. */
    public Alert(
            Finding finding,
            AlertState state,
            Instant since,
            Instant raised,
            Instant confirmed,
            @Nullable Instant fired,
            @Nullable Instant goodSince,
            boolean blind,
            Handling handling) {
        this(finding, state, since, raised, confirmed, fired, goodSince, blind, handling, null);
    }

    /** It was read from an Alertmanager, so the console passes it on to nobody. */
    public boolean foreign() {
        return finding.rule() == AlertRule.ALERTMANAGER;
    }

    /** An Alertmanager holds it back for another alert, or for the time of day. */
    public boolean muted() {
        return remote != null && !remote.mutedBy().isEmpty();
    }

    /** It is listed, but calls for nobody's attention. */
    public boolean quiet() {
        return handling.handled() || muted();
    }

    public String id() {
        return finding.id();
    }

    public Severity severity() {
        return finding.severity();
    }

    public boolean active() {
        return state != AlertState.RESOLVED;
    }

    public @Nullable Instant resolved() {
        return active() ? null : goodSince;
    }

    public Message message() {
        return Message.of("alerts.line", finding.headline(), finding.detail());
    }

    @Override
    public String key() {
        return active() ? id() : id() + "@" + fired;
    }

    @Override
    public String name() {
        return finding.subject();
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return finding.participant();
    }

    /** Only an alert with no reading is stale: a silent participant is fresh news. */
    @Override
    public List<Origin> origins() {
        return blind || (foreign() && active())
                ? finding.sources().stream()
                        .map(source -> new Origin(source, "", blind))
                        .toList()
                : List.of();
    }

    /** Trouble with a source, or with a whole site, concerns every scope that holds the site. */
    public boolean concerns(@Nullable String tenant, Predicate<Row> siteInScope) {
        return (finding.participant() == null || siteInScope.test(this))
                && (tenant == null
                        || finding.tenants().isEmpty()
                        || finding.tenants().contains(tenant));
    }
}
