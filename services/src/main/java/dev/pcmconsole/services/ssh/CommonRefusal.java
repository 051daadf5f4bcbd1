package dev.pcmconsole.services.ssh;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notices that one server, such as a jump host, refuses host after host of a connection, and spares it the rest. */
final class CommonRefusal {
    private static final int ENOUGH = 3;
    private static final Duration LASTS = Duration.ofSeconds(10);

    private final Map<Object, Set<String>> hostsByRefuser = new HashMap<>();
    private @Nullable ShellException common;
    private Instant last = Instant.MIN;

    /** Throws the refusal that this log-in would meet. Each host then keeps it for its own, longer pause. */
    synchronized void check(Instant now) throws ShellException {
        if (common != null && now.isBefore(last.plus(LASTS))) {
            throw common;
        }
    }

    synchronized void failed(String host, ShellException failure, Instant now) {
        LogInFailures.refuser(failure).ifPresent(refuser -> {
            Set<String> hosts = hostsByRefuser.computeIfAbsent(refuser, any -> new HashSet<>());
            hosts.add(host);
            if (hosts.size() >= ENOUGH) {
                common = failure;
                last = now;
            }
        });
    }

    synchronized void succeeded() {
        hostsByRefuser.clear();
        common = null;
    }
}
