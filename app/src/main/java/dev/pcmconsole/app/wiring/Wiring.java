package dev.pcmconsole.app.wiring;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alert.Webhook;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.SecretStore;
import dev.pcmconsole.services.setup.Setup;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one place that puts the console together. */
public final class Wiring {
    private final Clock clock;
    private final Map<String, String> environment;
    private final UserFolders folders;
    private final ConfigParser parser;

    /**
     * What a session is to run on. With neither a file nor a demo it takes the user's default file, and where there is
     * none, the small demo.
     */
    public record Request(
            @Nullable Path configFile, @Nullable DemoScale demo, boolean readOnly, Appetite appetite, Locale locale) {}

    public Wiring(Clock clock, Map<String, String> environment, UserFolders folders) {
        this.clock = clock;
        this.environment = Map.copyOf(environment);
        this.folders = folders;
        parser = new ConfigParser(SourceTypes.ALL, folders);
    }

    /** Whether the demo would run only for want of a configuration. A broken or unreadable one is not wanting. */
    public boolean fallsBackToDemo(Request request) {
        return request.configFile() == null
                && request.demo() == null
                && Files.notExists(folders.configFile(), LinkOption.NOFOLLOW_LINKS);
    }

    public static Path stateFile(UserFolders folders) {
        return folders.state().resolve("window.json");
    }

    /** Nothing is read from a server until the session's engine is started. */
    public Session open(Request request) throws ConfigException, IOException {
        DemoScale scale = fallsBackToDemo(request) ? DemoScale.SMALL : request.demo();
        if (scale == null) {
            Config config = parser.read(requireNonNullElse(request.configFile(), folders.configFile()));
            if (!config.demo()) {
                return assemble(config, request, folders.data(), () -> {});
            }
            ScratchFolder scratch = new ScratchFolder();

            return assemble(config, request, scratch.path(), scratch::close);
        }
        ScratchFolder scratch = new ScratchFolder();
        try {
            RunningDemo demo = startDemo(scale, scratch.resolve("demo.yaml"));

            return assemble(demo.config(), request, scratch.path(), () -> {
                demo.close();
                scratch.close();
            });
        } catch (ConfigException | IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** Starts the demo's servers, and writes a configuration for them. */
    public RunningDemo startDemo(DemoScale scale, Path configFile) throws ConfigException, IOException {
        DemoFederation demo = DemoFederation.start(scale.size, clock);
        try {
            demo.writeConfig(configFile);
            return new RunningDemo(parser.read(configFile), demo::close);
        } catch (ConfigException | IOException | RuntimeException e) {
            demo.close();
            throw e;
        }
    }

    /** Whether a demo wrote this file, and nobody has added a real server to it. */
    public boolean isDemoConfig(Path file) {
        try {
            Config config = parser.read(file);
            return config.demo()
                    && config.connections().stream()
                            .allMatch(connection -> connection.url() == null
                                    ? connection
                                            .address()
                                            .startsWith(file.toAbsolutePath().toString())
                                    : connection.endpoint().host().equals("127.0.0.1"));
        } catch (ConfigException notOurs) {
            return false;
        }
    }

    private Session assemble(Config config, Request request, Path dataFolder, Runnable afterEngine) {
        SourceOpener opener = new SourceOpener(clock, environment, ReplyLimits.STANDARD);
        ThreadScheduler scheduler = new ThreadScheduler();
        Engine engine = new Engine(
                request.readOnly() ? config.asReadOnly() : config,
                request.appetite(),
                opener,
                SourceTypes.METRICS,
                scheduler);
        String user = System.getProperty("user.name", "");
        AuditLog audit = new AuditLog(
                dataFolder.resolve("audit.jsonl"),
                user,
                clock,
                opener.redactor(),
                new Texts(Locale.ENGLISH, clock)::get);
        Watch watch = watch(engine, request, dataFolder, scheduler);
        Doctor doctor = new Doctor(opener, SourceTypes.METRICS);
        // A real server never joins the demo's file, where it would be shown as DEMO and its audit log thrown away.
        Path ownFile = config.demo() ? folders.configFile() : config.file();
        return new Session(
                engine,
                doctor,
                new Operator(engine, audit, clock),
                new Setup(
                        new ConfigStore(ownFile, parser),
                        new SecretStore(environment),
                        engine,
                        doctor,
                        SourceTypes.ALL),
                watch,
                new Texts(request.locale(), clock),
                clock,
                user,
                stateFile(folders),
                dataFolder,
                () -> {
                    engine.close();
                    watch.close();
                    scheduler.close();
                    afterEngine.run();
                });
    }

    /** Only a console that stays open follows alerts through time and writes history. A command's history is empty. */
    private Watch watch(Engine engine, Request request, Path dataFolder, Scheduler scheduler) {
        boolean stays = request.appetite().repeats();
        Path file = stays ? History.fileFor(dataFolder, engine.config().file()) : null;
        Texts english = new Texts(Locale.ENGLISH, clock);
        History history = new History(file, folders.data(), false, clock, english::get);
        Watch watch = new Watch(
                engine::fleet,
                engine::config,
                history,
                new Recorder(history, file),
                new Webhook(() -> engine.config().operations(), environment, scheduler, english::get),
                scheduler,
                clock);
        if (stays) {
            watch.follow(engine);
        }
        return watch;
    }
}
