package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Backends.DemoScale;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "${bundle:cli.help.demo}")
final class DemoCommand implements Callable<Integer> {
    private final Context context;
    private final Terminal terminal;

    @Option(names = "--write-config", required = true, paramLabel = "FILE", descriptionKey = "cli.help.writeConfig")
    @Nullable
    Path target;

    DemoCommand(Context context) {
        this.context = context;
        terminal = context.terminal;
    }

    @Override
    public Integer call() throws CommandException {
        context.options.check();
        context.options.refuseAt("demo");
        Path file = requireNonNull(target);
        if (context.options.configFile != null) {
            terminal.notice(Message.of("cli.demo.configUnused"));
        }
        try (Backends.Demo demo = start(file)) {
            terminal.line(Message.of("cli.demo.serving"));
            TextTable table = TextTable.indented();
            demo.config()
                    .connections()
                    .forEach(server -> table.add(server.name(), server.typeName(), server.address()));
            table.print(terminal);
            terminal.line(Message.of("cli.demo.next", file.toString()));
            terminal.out().flush();
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        return ExitStatus.OK;
    }

    private Backends.Demo start(Path file) throws CommandException {
        try {
            boolean replaceable = Files.notExists(file)
                    || (Files.isRegularFile(file) && (Files.size(file) == 0 || context.backends.isDemoConfig(file)));
            if (!replaceable) {
                throw CommandException.usage(Message.of("cli.demo.notOurs", file.toString()));
            }
            return context.backends.startDemo(requireNonNullElse(context.options.demo, DemoScale.SMALL), file);
        } catch (IOException e) {
            throw CommandException.usage(TextFiles.explain(file, e));
        } catch (ConfigException e) {
            throw CommandException.failure(e.reason());
        }
    }
}
