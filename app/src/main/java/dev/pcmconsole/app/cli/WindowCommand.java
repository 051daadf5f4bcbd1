package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root command: the window, or {@code status} where there can be none. */
@Command(
        name = "pcm-console",
        resourceBundle = "dev.pcmconsole.resources.text.cli",
        description = "${bundle:cli.help.window}",
        commandListHeading = "${bundle:cli.help.commands}",
        footer = "${bundle:cli.help.exitStatus}")
final class WindowCommand implements Callable<Integer> {
    private final Context context;
    private Display.@Nullable Unavailable unavailable;
    private boolean leftDemo;

    @Mixin
    final SourceOptions options;

    @Option(
            names = "--view",
            paramLabel = "VIEW",
            descriptionKey = "cli.help.view",
            completionCandidates = ViewNames.class,
            converter = ViewNames.class)
    @Nullable
    String view;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            descriptionKey = "cli.help.help")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            descriptionKey = "cli.help.version")
    boolean version;

    WindowCommand(Context context) {
        this.context = context;
        options = context.options;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        if (context.host.hasScreen()) {
            Display display = context.host.display().get();
            int status = openUntilItWorks(display);
            if (leftDemo) {
                options.demo = null;
                options.configFile = null;
                options.at = null;
                view = "connections";
                status = context.run(Appetite.LIVE, backend -> show(display, backend));
            }
            if (unavailable == null) {
                return status;
            }
            context.terminal.notice(context.explain(unavailable));
        }
        int status = new StatusCommand(context).call();
        context.terminal.line("");
        context.terminal.line(Message.of("cli.window.none"));
        context.terminal.line("  pcm-console" + sameSource() + " snapshot " + requireNonNullElse(view, "overview")
                + " --out console.png");
        return status;
    }

    private int openUntilItWorks(Display display) throws CommandException, IOException, InterruptedException {
        Texts texts = context.terminal.texts();
        while (true) {
            try {
                return context.run(Appetite.LIVE, backend -> show(display, backend));
            } catch (CommandException e) {
                if (!display.offerRetry(texts.get(e.reason()), texts)) {
                    throw e;
                }
            } catch (LinkageError | CompletionException e) {
                // Started from the desktop's menu, the console has no terminal, so the window must show the error.
                if (Causes.linkage(e)
                        .filter(reason -> display.offerRetry(texts.get(reason), texts))
                        .isEmpty()) {
                    throw e;
                }
            }
        }
    }

    private int show(Display display, Backend backend) {
        try (Logging ignored = context.log(backend)) {
            display.open(backend, context.host.locale(), view);
            leftDemo = backend.connections().demoLeft().isDone();
        } catch (Display.Unavailable e) {
            unavailable = e;
        }
        return ExitStatus.OK;
    }

    private String sameSource() {
        Path file = options.configFile;
        if (file != null) {
            return " --config " + (file.toString().contains(" ") ? "\"" + file + "\"" : file);
        }
        return options.demo == null ? "" : " --demo=" + Names.of(options.demo);
    }
}
