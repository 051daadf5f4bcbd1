package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells from ssh's standard error why a log-in failed. Banners are on that stream too, so only ssh's own forms count. */
final class LogInFailures {
    static final String COULD_NOT_ASK = "ssh_askpass: ";

    private static final Pattern CHANGED =
            Pattern.compile("^@ +WARNING: (REMOTE HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY DETECTED)");
    private static final Pattern OFFENDING =
            Pattern.compile("^Offending \\S+ key in |host key for \\S+ is marked as revoked");
    private static final Pattern FINGERPRINT = Pattern.compile("^(SHA256|MD5):\\S+$");
    private static final Pattern UNKNOWN = Pattern.compile("^Host key verification failed");
    private static final Pattern DENIED = Pattern.compile(
            "^(\\S+: )?Permission denied \\(.*\\)|^Received disconnect from .*(?i:authentication fail)");
    private static final Pattern NO_PROMPT = Pattern.compile("^" + COULD_NOT_ASK);
    private static final Pattern NETWORK = Pattern.compile("^(ssh: |ssh\\.exe: |channel \\d+: open failed|"
            + "kex_exchange_identification: |Connection (closed|reset|timed out)|Received disconnect|Timeout, )");
    private static final Pattern HUNG_UP = Pattern.compile("^(Connection closed by (?!UNKNOWN)|Received disconnect)");
    private static final Pattern BY_POLICY = Pattern.compile("(?i)access denied|account has expired");
    private static final Pattern TUNNEL = Pattern.compile("^channel \\d+: open failed: (connect failed: )?");
    private static final Pattern CONFIGURATION = Pattern.compile(
            "^Can't open user config|^Bad owner or permissions| line \\d+: (Bad|no argument|unsupported)");

    private LogInFailures() {}

    /** A changed key counts even if the log-in went through, as it does with {@code StrictHostKeyChecking no}. */
    static Optional<ShellException> changedKey(String host, List<String> lines) {
        return first(CHANGED, lines)
                .map(warning -> ShellException.notSent(
                        SourceState.ERROR,
                        Message.of(
                                "ssh.changedKey",
                                host,
                                first(FINGERPRINT, lines).orElse("?").replaceFirst("\\.$", ""),
                                first(OFFENDING, lines).orElse(warning))));
    }

    /** For an ssh that ended before the shell answered. */
    static ShellException explain(String host, List<String> lines) {
        return changedKey(host, lines)
                .or(() -> first(UNKNOWN, lines).map(line -> needsUser(Message.of("ssh.unknownKey", host))))
                .or(() -> first(NO_PROMPT, lines).map(line -> needsUser(Message.of("ssh.jumpAsks", host))))
                .or(() -> first(DENIED, lines).map(line -> needsUser(Message.of("ssh.denied", host, line))))
                .or(() -> first(CONFIGURATION, lines)
                        .map(line -> ShellException.notSent(SourceState.ERROR, Message.of("ssh.badConfig", line))))
                .or(() -> first(NETWORK, lines)
                        .filter(line -> HUNG_UP.matcher(line).find()
                                || first(BY_POLICY, lines).isPresent())
                        .map(line -> ShellException.notSent(
                                SourceState.UNREACHABLE,
                                Message.of(
                                        "ssh.turnedAway",
                                        host,
                                        first(BY_POLICY, lines).orElse(line)))))
                // A jump host's own message comes first, and then one that says nothing.
                .or(() -> first(NETWORK, lines)
                        .map(line -> ShellException.notSent(
                                SourceState.UNREACHABLE, Message.of("ssh.unreachable", host, line))))
                .orElseGet(() -> ShellException.notSent(
                        SourceState.ERROR,
                        lines.isEmpty()
                                ? Message.of("ssh.noShell", host)
                                : Message.of("ssh.noShell.said", host, lines.get(lines.size() - 1))));
    }

    static boolean isTunnelFailure(String line) {
        return TUNNEL.matcher(line).find();
    }

    /** For a connection that the far end did not make. */
    static ShellException explainTunnel(String host, String server, List<String> lines) {
        String cause = first(TUNNEL, lines)
                .map(line -> TUNNEL.matcher(line).replaceFirst(""))
                .orElse("");
        if (cause.startsWith("administratively prohibited")) {
            return ShellException.notSent(SourceState.ERROR, Message.of("ssh.tunnel.forbidden", server, host));
        }
        return ShellException.notSent(
                SourceState.UNREACHABLE,
                cause.isEmpty()
                        ? Message.of("ssh.tunnel.failed", server, host)
                        : Message.of("ssh.tunnel.said", server, host, cause));
    }

    /** Whether trying again would only be refused again, and might get this machine banned. */
    static boolean isRefusal(ShellException failure) {
        return failure.state() == SourceState.UNAUTHORIZED
                || failure.reason().key().equals("ssh.changedKey");
    }

    /** Whether the server never saw this try, so that frequent ones cost it nothing. */
    static boolean isOutage(ShellException failure) {
        return failure.reason().key().equals("ssh.unreachable")
                || failure.reason().key().equals("ssh.silent");
    }

    /** What tells that two hosts were refused by one server, such as their jump host. ssh's own line names that server. */
    static Optional<Object> refuser(ShellException failure) {
        Message reason = failure.reason();
        return reason.key().equals("ssh.denied")
                ? Optional.of(reason.arguments().get(1))
                : Optional.<Object>of(reason.key()).filter("ssh.jumpAsks"::equals);
    }

    static ShellException needsUser(Message reason) {
        return ShellException.notSent(SourceState.UNAUTHORIZED, reason);
    }

    private static Optional<String> first(Pattern form, List<String> lines) {
        return lines.stream().filter(form.asPredicate()).findFirst();
    }
}
