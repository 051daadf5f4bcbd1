package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.system.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where this user may have a Slurm: on this machine, and on each host of the SSH configuration. */
final class SlurmSuggestions {
    private SlurmSuggestions() {}

    static Suggestions find(Map<String, String> environment, List<Connection> configured) {
        SshHosts known = new SshHosts(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home"))));
        Stream<Suggestions.Item> local = Programs.find("squeue", environment).stream()
                .map(program -> new Suggestions.Item(
                        "localhost",
                        Message.verbatim(program.toString()),
                        draft("here").with(SlurmType.LOCAL.key(), "true"),
                        nameOf(configured, connection -> connection.flag(SlurmType.LOCAL))));
        Stream<Suggestions.Item> remote = known.hosts().stream()
                .map(host -> new Suggestions.Item(
                        host.alias(),
                        Message.of("slurmcommand.found.host", host.destination()),
                        draft(host.alias()).withText("ssh", host.alias()),
                        nameOf(
                                configured,
                                connection -> connection.ssh() != null
                                        && host.alias().equals(connection.ssh().host()))));
        return new Suggestions(Stream.concat(local, remote).toList(), known.problems());
    }

    private static Draft draft(String name) {
        return Draft.EMPTY.withText("name", name).withText("type", "slurm");
    }

    private static @Nullable String nameOf(List<Connection> configured, Predicate<Connection> which) {
        return configured.stream()
                .filter(which)
                .map(Connection::name)
                .findFirst()
                .orElse(null);
    }
}
