package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.backend.Backends.DemoScale;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that may stand before or after any command. */
final class SourceOptions {
    @Option(names = "--config", paramLabel = "FILE", scope = ScopeType.INHERIT, descriptionKey = "cli.help.config")
    @Nullable
    Path configFile;

    @Option(
            names = "--demo",
            arity = "0..1",
            paramLabel = "small|large",
            preprocessor = BareDemo.class,
            scope = ScopeType.INHERIT,
            descriptionKey = "cli.help.demoOption")
    @Nullable
    DemoScale demo;

    @Option(names = "--read-only", scope = ScopeType.INHERIT, descriptionKey = "cli.help.readOnly")
    boolean readOnly;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, descriptionKey = "cli.help.verbose")
    boolean verbose;

    @Option(names = "--at", paramLabel = "TIME", scope = ScopeType.INHERIT, descriptionKey = "cli.help.at")
    @Nullable
    Instant at;

    /** For the commands that only know the present. */
    void refuseAt(String command) throws CommandException {
        if (at != null) {
            throw CommandException.usage(Message.of("cli.atUnused", command));
        }
    }

    void check() throws CommandException {
        if (configFile != null && demo != null) {
            throw CommandException.usage(Message.of("cli.configAndDemo"));
        }
    }

    /** Gives {@code --demo} its default size, so that it does not take the word after it for one. */
    static final class BareDemo implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's interface
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean attached = "=".equals(info.get("separator"));
            if (!attached
                    && (rest.isEmpty()
                            || Choices.find(DemoScale.class, rest.peek()).isEmpty())) {
                rest.push(Names.of(DemoScale.SMALL));
            }
            return false;
        }
    }
}
