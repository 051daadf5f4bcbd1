package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.model.note.Contact;
import dev.pcmconsole.services.secret.SecretRef;
import java.time.Duration;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The configuration of alerts, history and the wall.
 *
 * @param notifies this console posts to the webhook and the Alertmanager
 * @param webhook its URL, unless {@code webhookSecret} says where that is kept
 * @param alertmanager the connection to which alerts are posted
 * @param team where the history is kept, if not in this machine's file
 * @param contacts by the name of a participant or a tenant
 */
@Buildable
public record Operations(
        Thresholds rules,
        boolean desktop,
        boolean notifies,
        @Nullable HttpUrl webhook,
        @Nullable SecretRef webhookSecret,
        Retention retention,
        WallPlan wall,
        @Nullable String alertmanager,
        @Nullable TeamStore team,
        Map<String, Contact> contacts) {
    public static final Operations DEFAULT = new Operations(
            Thresholds.DEFAULT,
            true,
            false,
            null,
            null,
            new Retention(Duration.ofDays(30), 256L << 20),
            WallPlan.DEFAULT);

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Operations(
            Thresholds rules,
            boolean desktop,
            boolean notifies,
            @Nullable HttpUrl webhook,
            @Nullable SecretRef webhookSecret,
            Retention retention,
            WallPlan wall) {
        this(rules, desktop, notifies, webhook, webhookSecret, retention, wall, null, null, Map.of());
    }

    /** {@code replay} is how long the journal keeps whole fleets. */
    public record Retention(Duration keep, long bytes, Duration replay) {
        public Retention(Duration keep, long bytes) {
            this(keep, bytes, Duration.ofDays(2));
        }
    }

    public boolean follows() {
        return team != null && team.follow();
    }

    /** Leaves the webhook's URL out, since that is often a secret. */
    @Override
    public String toString() {
        return "Operations[" + rules + ", " + retention + ", " + wall + "]";
    }
}
