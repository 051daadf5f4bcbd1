package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.io.File;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The cards of the machine that the console runs on. */
public final class NvidiaSmiType implements SourceType {
    static final Setting COMMAND = Setting.optional("command", Setting.Kind.COMMAND, "[/usr/bin/nvidia-smi]");
    static final Setting NODE = Setting.optional("node", Setting.Kind.TEXT, "desk-1");

    @Override
    public String name() {
        return "nvidia-smi";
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
        return List.of(COMMAND, NODE, Setting.PARTICIPANT);
    }

    @Override
    public Suggestions suggest(Map<String, String> environment, List<Connection> configured) {
        // Windows spells the variable Path.
        String folders = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        return Arrays.stream(folders.split(File.pathSeparator))
                .flatMap(folder -> Stream.of(new File(folder, name()), new File(folder, name() + ".exe")))
                .filter(program -> program.isAbsolute() && program.isFile() && program.canExecute())
                .findFirst()
                .map(program -> new Suggestions(
                        List.of(new Suggestions.Item(
                                name(),
                                Message.verbatim(program.getPath()),
                                Draft.EMPTY.withText("name", "this-machine").withText("type", name()),
                                configured.stream()
                                        .filter(this::readsThisMachine)
                                        .map(Connection::name)
                                        .findFirst()
                                        .orElse(null))),
                        List.of()))
                .orElse(Suggestions.NONE);
    }

    /** A command such as {@code ssh box nvidia-smi} reads another machine. */
    private boolean readsThisMachine(Connection connection) {
        List<String> command = connection.list(COMMAND);
        return command.isEmpty() || new File(command.get(0)).getName().startsWith(name());
    }

    @Override
    public Source open(Connection connection, SourceContext context) {
        List<String> command = connection.list(COMMAND).isEmpty() ? List.of(name()) : connection.list(COMMAND);
        return new NvidiaSmiSource(connection, new SmiProgram(command, connection.timeout())::run, context.clock());
    }
}
