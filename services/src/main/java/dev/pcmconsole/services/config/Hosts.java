package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.hostlist.Hostlist;
import dev.pcmconsole.services.ssh.SshTarget;
import java.util.List;
import java.util.Optional;

/** The value of a {@link Setting.Kind#HOSTS}: aliases for ssh, of which each may be a hostlist. */
public final class Hosts {
    /** Each host takes a process and a few threads on this machine. */
    private static final int MOST = 500;

    private Hosts() {}

    public static List<String> expand(List<String> hostlists) {
        return hostlists.stream()
                .flatMap(hostlist -> Hostlist.expand(hostlist, MOST + 1).stream())
                .distinct()
                .limit(MOST + 1)
                .toList();
    }

    static Optional<Message> mistakeIn(List<String> hostlists) {
        for (String hostlist : hostlists) {
            List<String> hosts = expand(List.of(hostlist));
            if (hosts.isEmpty() || !hosts.stream().allMatch(SshTarget::isHost)) {
                return Optional.of(Message.of("config.badHostlist", hostlist));
            }
        }
        return expand(hostlists).size() > MOST
                ? Optional.of(Message.of("config.tooManyHosts", MOST))
                : Optional.empty();
    }
}
