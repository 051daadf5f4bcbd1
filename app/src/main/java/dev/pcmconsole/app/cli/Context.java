package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.wiring.Logging;
import dev.pcmconsole.app.wiring.Wiring;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;

/** What every command works with: the machine, the terminal and the way to a session. */
final class Context {
    final Host host;
    final Terminal terminal;
    final Wiring wiring;
    final SourceOptions options = new SourceOptions();

    /** A command's work on an open session. Returns the exit status. */
    interface Work {
        int with(Session session) throws CommandException, IOException, InterruptedException;
    }

    Context(Host host) {
        this.host = host;
        terminal = new Terminal(host);
        wiring = new Wiring(host.clock(), host.environment(), host.folders());
    }

    int run(Appetite appetite, Work work) throws CommandException, IOException, InterruptedException {
        return run(appetite, host.locale(), work);
    }

    int run(Appetite appetite, Locale locale, Work work) throws CommandException, IOException, InterruptedException {
        options.check();
        Wiring.Request request =
                new Wiring.Request(options.configFile, options.demo, options.readOnly, appetite, locale);
        // The window says DEMO on every view.
        if (!appetite.repeats() && wiring.fallsBackToDemo(request)) {
            terminal.notice(
                    Message.of("cli.demoFallback", host.folders().configFile().toString()));
        }
        try (Session session = wiring.open(request);
                Logging ignored = options.verbose
                        ? Logging.toStream(host.err(), session.engine().redactor())
                        : null) {
            return logged(work, session);
        } catch (ConfigException e) {
            throw CommandException.usage(e.reason());
        }
    }

    /** A bug is logged while the log is still open. */
    private static int logged(Work work, Session session) throws CommandException, IOException, InterruptedException {
        try {
            return work.with(session);
        } catch (RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(Context.class).error("The command failed", e);
            throw e;
        }
    }

    /** Runs the engine until every source has answered or failed. */
    static Fleet oneRound(Session session) throws InterruptedException {
        session.engine().start();
        try {
            return session.watch().once(session.engine().firstRound().get());
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }
}
