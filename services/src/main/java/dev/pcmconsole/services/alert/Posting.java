package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.AnnouncedAlerts;
import dev.pcmconsole.model.alert.Finding;
import dev.pcmconsole.model.alert.FindingBuilder;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.history.Recorder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Chooses what goes to the webhook. */
final class Posting implements AutoCloseable {
    private static final Duration LAST_POSTS = Duration.ofSeconds(5);
    private static final String DATABASE = "team/database";
    /** A restart of the database is over sooner, and is not worth a post. */
    private static final Duration LEAST_OUTAGE =
            AlertRule.SOURCE_FAILING.defaults().time();

    private final Webhook webhook;
    private final Supplier<Config> config;
    private final StoredHandlings handlings;
    private final boolean ofTeam;
    private final AnnouncedAlerts outage = new AnnouncedAlerts(List.of());

    Posting(Webhook webhook, Supplier<Config> config, StoredHandlings handlings, boolean ofTeam) {
        this.webhook = webhook;
        this.config = config;
        this.handlings = handlings;
        this.ofTeam = ofTeam;
    }

    void post(List<AlertChange> changes) {
        Config now = config.get();
        if (now.operations().notifies() && !now.demo()) {
            // A silence never holds back "resolved", or a receiver that got "fired" would keep the alert open for ever.
            changes.stream()
                    .filter(change -> !change.alert().active() || !isSilenced(change))
                    .forEach(webhook::post);
        }
    }

    /**
     * A team's posts wait for its database, since a leader that cannot reach it may have been replaced. The receiver is told
     * that they do, so that it does not take the silence for calm.
     */
    synchronized void tellOf(Optional<Recorder.Backlog> backlog, Instant now) {
        List<Alert> firing = backlog
                .filter(held -> ofTeam && !now.isBefore(held.since().plus(LEAST_OUTAGE)))
                .map(held -> alertOf(held, now))
                .stream()
                .toList();
        post(outage.update(firing, now));
    }

    Optional<Message> failure() {
        return webhook.failure();
    }

    @Override
    public void close() {
        // To the next leader of a team, what is stored counts as told.
        if (ofTeam) {
            webhook.awaitSent(LAST_POSTS);
        }
        webhook.close();
    }

    private boolean isSilenced(AlertChange change) {
        return handlings
                .get()
                .of(change.alert().id())
                .applying(change.time(), change.time())
                .silenced();
    }

    private static Alert alertOf(Recorder.Backlog held, Instant now) {
        Finding finding = FindingBuilder.builder()
                .id(AlertRule.SOURCE_FAILING.key() + ":" + DATABASE)
                .rule(AlertRule.SOURCE_FAILING)
                .severity(Severity.CRITICAL)
                .subject(DATABASE)
                .headline(Message.of("team.postsHeld"))
                .detail(held.cause())
                .build();
        return new Alert(finding, AlertState.FIRING, held.since(), held.since(), now, now, null, false, Handling.NONE);
    }
}
