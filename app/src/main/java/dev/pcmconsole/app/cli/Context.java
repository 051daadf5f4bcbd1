package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNullElseGet;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What every command works with: the machine, the terminal and the way to a back end. */
final class Context {
    private static final long TOOLKIT_BYTES = 4L << 20;

    final Host host;
    final Terminal terminal;
    final Backends backends;
    final SourceOptions options = new SourceOptions();

    /** A command's work on an open back end. Returns the exit status. */
    interface Work {
        int with(Backend backend) throws CommandException, IOException, InterruptedException;
    }

    Context(Host host) {
        this.host = host;
        terminal = new Terminal(host, clock());
        backends = host.backends().get();
    }

    int run(Appetite appetite, Work work) throws CommandException, IOException, InterruptedException {

        options.check();
        Backends.Request request = request(appetite);
        // Only a command needs this notice, because the window says DEMO on every view.
        if (!appetite.repeats() && backends.fallsBackToDemo(request)) {
            terminal.notice(
                    Message.of("cli.demoFallback", host.folders().configFile().toString()));
        }
        try (Backend backend = backends.open(request);
                Logging ignored = options.verbose ? Logging.toStream(host.err(), backend::withoutSecrets) : null) {
            return logged(work, atChosenTime(backend));
        } catch (ConfigException e) {
            throw CommandException.usage(e.reason());
        }
    }

    /** The time of {@code --at}, or else the present. */
    Clock clock() {
        InstantSource now = () -> requireNonNullElseGet(options.at, host.clock()::instant);
        return now.withZone(host.clock().getZone());
    }

    private Backend atChosenTime(Backend backend) throws CommandException {
        Instant time = options.at;
        if (time == null) {
            return backend;
        }
        try {
            Replay replay = backend.replay();
            Replay.Recalled moment = replay.read(time);
            replay.show(moment);
            terminal.notice(
                    Message.of("cli.recordedAt", terminal.texts().formats().zonedTime(time)));
            moment.notes().forEach(terminal::notice);
            return replay;
        } catch (HistoryException e) {
            throw e.isUnrecorded() ? CommandException.unrecorded(e.reason()) : CommandException.failure(e.reason());
        }
    }

    /** Starts the log file. If that fails, the window opens all the same, without a log. */
    @Nullable
    Logging log(Backend backend) {
        Path folder = host.folders().state();
        try {
            return Logging.toFolder(folder, backend::withoutSecrets);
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

    Backends.Request request(Appetite appetite) {
        return new Backends.Request(options.configFile, options.demo, options.readOnly, appetite);
    }

    /** Logs an unexpected failure here, because the log is closed before the failure reaches the caller. */
    private static int logged(Work work, Backend backend) throws CommandException, IOException, InterruptedException {
        try {
            return work.with(backend);
        } catch (RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(Context.class).error("The command failed", e);
            throw e;
        }
    }

    /** Runs the engine until every source has answered or failed. */
    static Fleet oneRound(Backend backend) throws InterruptedException {
        backend.fleets().start();
        try {
            return backend.fleets().firstRound().get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }
}
