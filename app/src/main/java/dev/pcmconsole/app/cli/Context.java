package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.wiring.Wiring;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.system.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What every command works with: the machine, the terminal and the way to a session. */
final class Context {
    private static final long TOOLKIT_BYTES = 4L << 20;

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
        Wiring.Request request = request(appetite, locale);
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

    /** A window without a log is better than none. */
    @Nullable
    Logging log(Session session) {
        Path folder = host.folders().state();
        try {
            return Logging.toFolder(folder, session.engine().redactor());
        } catch (IOException e) {
            terminal.notice(Message.of("cli.window.noLog", TextFiles.explain(folder, e)));
            return null;
        }
    }

    Message explain(Display.Unavailable failure) {
        boolean gtk = host.usesGtk()
                && Causes.of(failure).stream()
                        .anyMatch(cause ->
                                Names.lower(String.valueOf(cause.getMessage())).contains("gtk"));
        return noRoomForToolkit()
                .orElse(
                        gtk
                                ? Message.of("cli.window.noGtk")
                                : Message.of("cli.window.failed", Causes.deepest(failure)));
    }

    /** From sources, JavaFX unpacks its libraries into the home folder, and does not say so when that fails. */
    static Optional<Message> noRoomForToolkit() {
        return fullFolder("user.home").map(folder -> Message.of("cli.noRoomForToolkit", folder));
    }

    /** The folder that a system property names, if its disk has too little room for JavaFX's files. */
    static Optional<String> fullFolder(String property) {
        File folder = new File(System.getProperty(property));
        return folder.getTotalSpace() > 0 && folder.getUsableSpace() < TOOLKIT_BYTES
                ? Optional.of(folder.getPath())
                : Optional.empty();
    }

    Wiring.Request request(Appetite appetite, Locale locale) {
        return new Wiring.Request(options.configFile, options.demo, options.readOnly, appetite, locale);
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
