package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.engine.Appetite;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "status", description = "${bundle:cli.help.status}")
final class StatusCommand implements Callable<Integer> {
    private final Context context;

    StatusCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        return context.run(Appetite.SUMMARY, backend -> {
            Fleet fleet = Context.oneRound(backend);
            new StatusScreen(context.terminal).print(fleet, backend.config());
            return ExitStatus.of(fleet.sources());
        });
    }
}
