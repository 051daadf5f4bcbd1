package dev.pcmconsole.services.ssh;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection's {@code ssh}.
 *
 * @param host what the user would type after {@code ssh}; null where the connection lists its hosts elsewhere
 * @param config the file for {@code ssh -F}
 * @param setup a line of shell to run after logging in
 */
public record SshTarget(
        @Nullable String host,
        @Nullable Path config,
        @Nullable String setup) {
    public static final SshTarget DEFAULTS = new SshTarget(null, null, null);

    /** A ProxyCommand hands the name to a local shell, so nothing that a shell reads specially may be in it. */
    private static final Pattern HOST = Pattern.compile("(?!-)(?!.*[@/]-)[\\p{L}\\p{N}_.@:/+%\\[\\]-]{1,255}");

    public static boolean isHost(String text) {
        return HOST.matcher(text).matches();
    }

    Optional<List<String>> terminalCommand() {
        return Optional.ofNullable(host)
                .map(alias -> config == null ? List.of("ssh", alias) : List.of("ssh", "-F", config.toString(), alias));
    }

    SshTarget at(String other) {
        return new SshTarget(other, config, setup);
    }
}
