package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Team;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.HistoryCopy;
import dev.pcmconsole.services.history.HistoryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "copy-history", description = "${bundle:cli.help.copyHistory}")
final class CopyHistoryCommand implements Callable<Integer> {
    private final Context context;

    @Option(names = "--from", paramLabel = "FILE", descriptionKey = "cli.help.from")
    @Nullable
    Path from;

    CopyHistoryCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        context.options.refuseAt("copy-history");
        return context.run(Appetite.SUMMARY, backend -> {
            Team team = backend.team().orElseThrow(() -> CommandException.usage(Message.of("team.copy.noTeam")));
            Path file = from == null ? team.ownHistoryFile() : from;
            if (!Files.isRegularFile(file)) {
                throw CommandException.usage(Message.of("team.copy.noFile", file.toString()));
            }
            try {
                HistoryCopy.Result result = team.copyIn(file);
                context.terminal.line(Message.of(
                        "team.copy.done", file.toString(), result.events(), result.copied(), result.known()));
                if (result.skipped() > 0) {
                    context.terminal.notice(Message.of("history.skipped", result.skipped()));
                }
                return ExitStatus.OK;
            } catch (HistoryException e) {
                throw CommandException.failure(e.reason());
            }
        });
    }
}
