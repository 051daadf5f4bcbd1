package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.backend.Fleets;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says in the log when the first round's data reaches the screen. The start-up benchmark times these lines. */
final class StartupLog {
    private static final Logger LOG = LoggerFactory.getLogger(StartupLog.class);

    private StartupLog() {}

    /** Off the FX thread. It returns when the whole round is painted. */
    static void follow(Fleets fleets, ConsoleWindow window) {
        note(
                when(
                        fleets,
                        fleet -> fleet.sources().stream().anyMatch(source -> source.state() != SourceState.LOADING)),
                window,
                "The first source is on screen");
        note(
                when(
                        fleets,
                        fleet -> fleet.sources().stream().noneMatch(source -> source.state() == SourceState.LOADING)),
                window,
                "Every source is on screen");
        note(fleets.firstRound(), window, "The first round is on screen, with the past hour");
    }

    private static CompletableFuture<Fleet> when(Fleets fleets, Predicate<Fleet> reached) {
        CompletableFuture<Fleet> moment = fleets.firstRound();
        Runnable look = () -> {
            Fleet fleet = fleets.latest();
            if (!moment.isDone() && reached.test(fleet)) {
                moment.complete(fleet);
            }
        };
        fleets.subscribe(look);
        look.run();
        return moment;
    }

    private static void note(CompletableFuture<Fleet> moment, ConsoleWindow window, String line) {
        moment.join();
        window.whenIdle().join();
        PaintWaiter.awaitPainted();
        LOG.info("{}", line);
    }
}
