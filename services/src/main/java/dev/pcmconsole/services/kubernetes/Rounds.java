package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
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

/**
 * Decides what each round asks of the server. A round that a watch has started needs no call, since the mirror is
 * current.
 */
final class Rounds {
    private static final Duration START_UP = Duration.ofMinutes(2);

    private final ApiServer server;
    private final Mirror mirror;
    private final Duration refresh;
    private final AtomicBoolean pushed = new AtomicBoolean();
    private volatile @Nullable Runnable changed;
    private @Nullable Instant checked;
    private Instant lost = Instant.MIN;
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
     * A watch with no events does not prove that the server is alive, so the server is asked once in each refresh
     * period. A broken watch is restarted at once, but at most once in a period.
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
            startOver();
            throw allowingForStartUp(e, now);
        }
    }

    /** Has the next round ask the server, even if a watch is what started it. */
    void expire() {
        checked = null;
    }

    /** Ends the watches, so that the next round lists everything over new connections. */
    void startOver() {
        checked = null;
        mirror.stop();
        server.disconnect();
    }

    /**
     * A server that is starting refuses everyone until it has loaded its roles. The engine waits for minutes after
     * refused credentials, so a refusal soon after an outage is reported as an ordinary error.
     */
    private SourceException allowingForStartUp(SourceException failure, Instant now) {
        if (failure.state() == SourceState.UNREACHABLE) {
            lost = now;
        }
        boolean starting =
                failure.state() == SourceState.UNAUTHORIZED && !now.isBefore(lost) && now.isBefore(lost.plus(START_UP));
        return starting ? SourceException.error(Message.of("kubernetes.starting", failure.reason())) : failure;
    }

    /**
     * The server's version, or null if that is forbidden: a gateway may block this path even for a user who may list.
     */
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
