package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.slurm.commands.CommandTransport;
import dev.pcmconsole.services.slurm.commands.SlurmCommands;
import dev.pcmconsole.services.slurm.rest.RestTransport;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.Shell;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Slurm cluster, reached through slurmrestd or by its own commands. */
public final class SlurmType implements SourceType {

    static final Setting LOCAL = Setting.optional("local", Setting.Kind.FLAG, "true");
    private static final Setting LOGS =
            Setting.optional("logs", Setting.Kind.LOGS, "{mount: {remote: /scratch, local: /mnt/scratch}}");

    @Override
    public String name() {
        return "slurm";
    }

    @Override
    public SourceRole role() {
        return SourceRole.SCHEDULER;
    }

    @Override
    public Set<RowKind> feeds() {
        // It has no rows of GPUs, but tells who holds the cards that a metrics source measures.
        return EnumSet.of(
                RowKind.PARTICIPANTS,
                RowKind.TENANTS,
                RowKind.QUEUES,
                RowKind.NODES,
                RowKind.TASKS,
                RowKind.GPUS,
                RowKind.QUOTAS,
                RowKind.RESERVATIONS);
    }

    /** slurmrestd caches nothing, so every call competes with scheduling for the controller's locks. */
    @Override
    public Duration defaultRefresh() {
        return Duration.ofSeconds(30);
    }

    @Override
    public List<Setting> settings() {
        return List.of(
                RestTransport.URL,
                Setting.SSH,
                LOCAL,
                RestTransport.USER,
                Setting.TOKEN,
                Setting.PARTICIPANT,
                LOGS,
                RestTransport.SLURM_USER);
    }

    @Override
    public Optional<Message> mistakeIn(Connection connection) {
        boolean remote = connection.url() != null || connection.ssh() != null;
        if (remote == connection.flag(LOCAL)) {
            return Optional.of(remote ? Message.of("slurmcommand.localAndRemote") : Message.of("slurmcommand.noWay"));
        }
        boolean forRest = connection.token() != null
                || connection.tls() != null
                || connection.text(RestTransport.USER).isPresent()
                || !connection.headers().isEmpty()
                || !connection.secretHeaders().isEmpty();
        return forRest && connection.url() == null
                ? Optional.of(Message.of("slurmcommand.onlyWithUrl"))
                : Optional.empty();
    }

    @Override
    public String place(Connection connection) {
        return connection.ssh() == null
                ? "localhost"
                : "ssh " + connection.ssh().host();
    }

    @Override
    public Suggestions suggest(Map<String, String> environment, List<Connection> configured) {
        return SlurmSuggestions.find(environment, configured);
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        Shell shell = connection.ssh() != null
                ? context.shells().remote()
                : connection.flag(LOCAL) ? context.shells().local() : null;
        SlurmCommands commands = shell == null
                ? null
                : new SlurmCommands(
                        shell,
                        context.http().limits().timeFor(connection),
                        context.http().limits(),
                        context.http().trace());
        Transport transport = connection.url() == null
                ? new CommandTransport(requireNonNull(commands))
                : new RestTransport(connection, context, commands == null ? null : commands::token);
        return new SlurmSource(connection, transport, shell, context.clock());
    }
}
