package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

@Command(name = "record", description = "${bundle:cli.help.record}")
final class RecordCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(RecordCommand.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);
    /** Who records is read from the disk, and so is looked at less often. */
    private static final int LOOKS_FOR_NOTES = 6;

    private static final Duration TIME_TO_END = Duration.ofSeconds(20);

    private final Context context;
    private final Texts texts;

    RecordCommand(Context context) {
        this.context = context;
        texts = context.terminal.texts();
    }

    @Override
    public Integer call() throws CommandException, IOException {
        context.options.check();
        context.options.refuseAt("record");
        Backends.Request request = context.request(Appetite.LIVE);
        if (context.backends.fallsBackToDemo(request)) {
            throw CommandException.usage(Message.of(
                    "cli.record.noConfig", context.host.folders().configFile().toString()));
        }
        CountDownLatch ended = new CountDownLatch(1);
        Thread hook = stopsOnSignal(ended);
        try (Backend backend = context.backends.openRecorder(request);
                Logging ignored = Logging.toStream(context.host.err(), backend::withoutSecrets)) {
            Runtime.getRuntime().addShutdownHook(hook);
            record(backend);
        } catch (ConfigException e) {
            throw CommandException.usage(e.reason());
        } catch (InterruptedException stop) {
            context.terminal.notice(Message.of("cli.record.stopped"));
        } finally {
            ended.countDown();
            removeUnlessRunning(hook);
        }
        return ExitStatus.OK;
    }

    /** Logs each alert, and each problem when it comes and when it goes. It ends only by an interrupt. */
    private void record(Backend backend) throws InterruptedException {
        LOG.info(
                "{}",
                texts.get(
                        "cli.record.started",
                        backend.config().connections().size(),
                        backend.config().file().toString()));
        if (backend.demo()) {
            LOG.warn("{}", texts.get("cli.record.demo"));
        }
        backend.alerts()
                .subscribe(changes -> changes.forEach(change -> LOG.info(
                        "{}",
                        texts.get(
                                "cli.record.alert",
                                Names.of(change.step()),
                                change.alert().message()))));
        backend.fleets().start();
        List<Message> problems = List.of();
        List<Message> notes = List.of();
        for (long look = 0; ; look++) {
            Thread.sleep(LOOK_EVERY.toMillis());
            problems = logChanges(problems, backend.alerts().problems());
            if (look % LOOKS_FOR_NOTES == 0) {
                List<Message> before = notes;
                notes = notesOf(backend);
                notes.stream().filter(note -> !before.contains(note)).forEach(note -> LOG.info("{}", texts.get(note)));
            }
        }
    }

    private List<Message> logChanges(List<Message> before, List<Message> now) {
        now.stream()
                .filter(problem -> !before.contains(problem))
                .forEach(problem -> LOG.warn("{}", texts.get(problem)));
        if (now.isEmpty() && !before.isEmpty()) {
            LOG.info("{}", texts.get("cli.record.wellAgain"));
        }
        return now;
    }

    private static List<Message> notesOf(Backend backend) {
        try {
            return backend.past().extent().notes();
        } catch (HistoryException e) {
            return List.of(e.reason());
        }
    }

    /** After SIGTERM, Java would end at once and with the status 143. This lets the last write finish, and ends with 0. */
    private static Thread stopsOnSignal(CountDownLatch ended) {
        Thread recording = Thread.currentThread();
        return new Thread(() -> {
            recording.interrupt();
            try {
                boolean clean = ended.await(TIME_TO_END.toSeconds(), TimeUnit.SECONDS);
                Runtime.getRuntime().halt(clean ? ExitStatus.OK : ExitStatus.FAILED);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private static void removeUnlessRunning(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is what ends the process.
        }
    }
}
