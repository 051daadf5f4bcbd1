package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "wall", description = "${bundle:cli.help.wall}")
final class WallCommand implements Callable<Integer> {
    private final Context context;

    @Option(names = "--screen", paramLabel = "N", descriptionKey = "cli.help.screen")
    @Nullable
    Integer screen;

    @Mixin
    final Appearance appearance = new Appearance();

    WallCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        context.options.refuseAt("wall");
        context.options.readOnly = true;
        if (screen != null && screen < 1) {
            throw CommandException.usage(
                    Message.of("cli.badValue", "--screen", Message.of("config.notCount", screen.toString(), "1")));
        }
        // Refuse the demo here, because on an ops-room wall people would take it for the real federation.
        if (context.backends.fallsBackToDemo(context.request(Appetite.LIVE))) {
            throw CommandException.usage(Message.of(
                    "cli.wall.noConfig", context.host.folders().configFile().toString()));
        }
        if (!context.host.hasScreen()) {
            throw CommandException.failure(Message.of("cli.wall.noDisplay"));
        }
        return context.run(Appetite.LIVE, backend -> {
            try (Logging ignored = context.log(backend)) {
                context.host
                        .display()
                        .get()
                        .wall(
                                backend,
                                new Texts(appearance.locale(context.host.locale()), backend.clock()),
                                screen,
                                appearance.boards,
                                appearance.theme);
                return ExitStatus.OK;
            } catch (Display.Unavailable e) {
                throw CommandException.failure(context.explain(e));
            }
        });
    }
}
