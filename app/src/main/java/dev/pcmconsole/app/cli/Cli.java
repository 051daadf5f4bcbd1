package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.services.backend.Backends.DemoScale;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line, from arguments to an exit status. Whatever fails ends as a plain line on standard error. */
public final class Cli {
    private static final int HELP_WIDTH = 100;

    private final Context context;
    private final Terminal terminal;

    private Cli(Host host) {
        context = new Context(host);
        terminal = context.terminal;
    }

    public static int run(Host host, String... arguments) {
        Cli cli = new Cli(host);
        int status;
        try {
            status = cli.parser().execute(arguments);
        } catch (LinkageError | VirtualMachineError e) {
            status = cli.failed(e);
        }
        return cli.terminal.finish(status);
    }

    private CommandLine parser() {
        Texts texts = terminal.texts();
        CommandLine.IFactory factory = new CommandLine.IFactory() {
            @Override
            public <T> T create(Class<T> type) throws Exception {
                return type == ViewNames.class
                        ? type.cast(new ViewNames(context))
                        : CommandLine.defaultFactory().create(type);
            }
        };
        CommandLine parser = new CommandLine(new WindowCommand(context), factory)
                .addSubcommand(new WallCommand(context))
                .addSubcommand(new StatusCommand(context))
                .addSubcommand(new GetCommand(context))
                .addSubcommand(new SnapshotCommand(context))
                .addSubcommand(new RecordCommand(context))
                .addSubcommand(new CopyHistoryCommand(context))
                .addSubcommand(new DoctorCommand(context))
                .addSubcommand(new DemoCommand(context))
                .registerConverter(Path.class, context.host::path)
                .registerConverter(
                        Instant.class,
                        text -> Moments.parse(text, context.host.clock())
                                .orElseThrow(
                                        () -> new CommandLine.TypeConversionException(texts.get("replay.timeForms"))))
                .registerConverter(GetKind.class, GetKind.converter(texts))
                .registerConverter(Board.class, Choices.converter(Board.class, texts))
                .registerConverter(Breakdown.class, Choices.converter(Breakdown.class, texts))
                .registerConverter(Theme.class, Choices.converter(Theme.class, texts))
                .registerConverter(DemoScale.class, Choices.converter(DemoScale.class, texts))
                .registerConverter(GetCommand.Format.class, Choices.converter(GetCommand.Format.class, texts))
                .registerConverter(Appearance.Language.class, Choices.converter(Appearance.Language.class, texts))
                // A filter may begin with "-" or "@", or be the name of a command.
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(terminal.out())
                .setParameterExceptionHandler((mistake, arguments) -> misused(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure));
        String version = Cli.class.getPackage().getImplementationVersion();
        parser.getCommandSpec()
                .version(version == null ? texts.get("cli.unpackaged") : texts.get("cli.version", version));
        return parser;
    }

    private int misused(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        boolean unknownCommand = mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && command.getParent() == null;
        terminal.notice(
                unknownCommand
                        ? Choices.unknown(
                                ((UnmatchedArgumentException) mistake)
                                        .getUnmatched()
                                        .get(0),
                                command.getSubcommands().keySet())
                        : describe(mistake));
        terminal.notice(Message.of("cli.seeHelp", command.getCommandSpec().qualifiedName()));
        return ExitStatus.USAGE;
    }

    private static Message describe(ParameterException mistake) {
        CommandLine.Model.ArgSpec argument = mistake.getArgSpec();
        if (argument != null && mistake.getCause() instanceof CommandLine.TypeConversionException cause) {
            String name = argument instanceof CommandLine.Model.OptionSpec option
                    ? option.longestName()
                    : argument.paramLabel();
            return Message.of("cli.badValue", name, String.valueOf(cause.getMessage()));
        }
        return Message.verbatim(String.valueOf(mistake.getMessage()));
    }

    private int failed(Throwable failure) {
        if (failure instanceof CommandException expected) {
            terminal.notice(expected.reason());
            return expected.status();
        }
        List<Throwable> causes = Causes.of(failure);
        if (causes.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
            terminal.notice(Message.of("cli.outOfMemory", Runtime.getRuntime().maxMemory() >> 20));
        } else if (failure instanceof IOException) {
            terminal.notice(Message.of("cli.ioFailure", Causes.deepest(failure)));
        } else {
            // The failure's message may quote a secret, so only its type is printed. The log has the message, with
            // secrets masked.
            terminal.notice(Causes.linkage(failure)
                    .orElseGet(() -> Message.of(
                            "cli.internal",
                            causes.get(causes.size() - 1).getClass().getSimpleName())));
        }
        return ExitStatus.FAILED;
    }
}
