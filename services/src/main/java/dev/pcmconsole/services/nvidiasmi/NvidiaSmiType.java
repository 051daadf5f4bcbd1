package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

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
    public Source open(Connection connection, SourceContext context) {
        List<String> command = connection.list(COMMAND).isEmpty() ? List.of(name()) : connection.list(COMMAND);
        return new NvidiaSmiSource(connection, new SmiProgram(command, connection.timeout())::run, context.clock());
    }
}
