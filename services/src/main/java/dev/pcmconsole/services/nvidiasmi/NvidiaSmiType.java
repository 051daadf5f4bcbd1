package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Hosts;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.system.Programs;
import java.io.File;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The cards of the machine that the console runs on, or of others over SSH. */
public final class NvidiaSmiType implements SourceType {
    static final Setting COMMAND = Setting.optional("command", Setting.Kind.COMMAND, "[/usr/bin/nvidia-smi]");
    static final Setting NODE = Setting.optional("node", Setting.Kind.TEXT, "desk-1");
    static final Setting HOSTS = Setting.optional("hosts", Setting.Kind.HOSTS, "[\"box[01-12]\"]");

    private static final String NAME = "nvidia-smi";
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public SourceRole role() {
        return SourceRole.METRICS;
    }

    @Override
    public Set<RowKind> feeds() {
        return EnumSet.of(RowKind.PARTICIPANTS, RowKind.GPUS);
    }

    @Override
    public List<Setting> settings() {
        return List.of(HOSTS, Setting.SSH, COMMAND, NODE, Setting.PARTICIPANT);
    }

    @Override
    public Optional<Message> mistakeIn(Connection connection) {
        return !connection.list(HOSTS).isEmpty() && connection.text(NODE).isPresent()
                ? Optional.of(Message.of("smi.hosts.withNode"))
                : Optional.empty();
    }

    @Override
    public String place(Connection connection) {
        return connection.list(HOSTS).isEmpty()
                ? sshHost(connection).orElse("localhost")
                : String.join(",", connection.list(HOSTS));
    }

    @Override
    public Suggestions suggest(Map<String, String> environment, List<Connection> configured) {
        return Programs.find(NAME, environment)
                .map(program -> new Suggestions(
                        List.of(new Suggestions.Item(
                                name(),
                                Message.verbatim(program.toString()),
                                Draft.EMPTY.withText("name", "this-machine").withText("type", name()),
                                configured.stream()
                                        .filter(this::readsThisMachine)
                                        .map(Connection::name)
                                        .findFirst()
                                        .orElse(null))),
                        List.of()))
                .orElse(Suggestions.NONE);
    }

    private boolean readsThisMachine(Connection connection) {
        return connection.ssh() == null && connection.list(HOSTS).isEmpty() && runsProgramItself(connection);
    }

    /** A command such as {@code docker exec box nvidia-smi} runs it somewhere else. */
    static boolean runsProgramItself(Connection connection) {
        List<String> command = connection.list(COMMAND);
        return command.isEmpty() || new File(command.get(0)).getName().startsWith(NAME);
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        List<String> command = connection.list(COMMAND).isEmpty() ? List.of(name()) : connection.list(COMMAND);
        Optional<String> node = connection.text(NODE);
        Function<String, Source> on = host -> new NvidiaSmiSource(
                connection,
                node.orElse(host.substring(host.lastIndexOf('@') + 1)),
                new TracedSmi(
                        new RemoteSmi(context.shells().on(host), command, connection.timeout()),
                        context.http().trace()),
                context.clock());
        if (connection.list(HOSTS).isEmpty()) {
            return sshHost(connection)
                    .map(on)
                    .orElseGet(() -> new NvidiaSmiSource(
                            connection,
                            node.orElse(null),
                            new TracedSmi(
                                    new LocalSmi(command, connection.timeout()),
                                    context.http().trace()),
                            context.clock()));
        }
        Map<String, Source> hosts = new LinkedHashMap<>();
        Hosts.expand(connection.list(HOSTS)).forEach(host -> hosts.put(host, on.apply(host)));
        return new GpuHosts(
                hosts, new GpuHosts.Pace(context.clock(), connection.refresh(), PATIENCE), context.redactor());
    }

    private static Optional<String> sshHost(Connection connection) {
        return Optional.ofNullable(connection.ssh()).map(SshTarget::host);
    }
}
