package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.mirror.Mirror;
import dev.pcmconsole.services.kubernetes.objects.Attributes;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Decides what each round asks of the server. A round that a watch asked for needs no call at all. */
final class Rounds {
    private final ApiServer server;
    private final Mirror mirror;
    private final Duration refresh;
    private final AtomicBoolean pushed = new AtomicBoolean();
    private volatile @Nullable Runnable changed;
    private @Nullable Instant checked;
    private boolean mayRepair;
    private @Nullable String version;

    Rounds(ApiServer server, Mirror mirror, Duration refresh) {
        this.server = server;
        this.mirror = mirror;
        this.refresh = refresh;
    }

    void watch(Runnable listener) {
        changed = () -> {
            pushed.set(true);
            listener.run();
        };
    }

    @Nullable
    String version() {
        return version;
    }

    /**
     * A quiet watch does not show that the server still answers, so it is asked once in each period. A watch that
     * broke is mended at once, but only once in a period.
     */
    void run(Instant now) throws SourceException {
        boolean due = !pushed.getAndSet(false)
                || checked == null
                || Duration.between(checked, now).abs().compareTo(refresh) >= 0;
        if (!due && !(mayRepair && mirror.hasBrokenWatch())) {
            return;
        }
        mayRepair = due;
        checked = null;
        try {
            version = askVersion();
            mirror.load(changed);
            checked = now;
        } catch (SourceException e) {
            mirror.stop();
            server.hangUp();
            throw e;
        }
    }

    /** A gateway in front of the server may keep this path from a user who can list. */
    @Nullable
    String askVersion() throws SourceException {
        try {
            return Attributes.text(server.tree("version", Map.of()).path("gitVersion"));
        } catch (Refusal e) {
            if (Refusal.is(e, 403)) {
                return null;
            }
            throw e;
        }
    }
}
