package dev.pcmconsole.services.live;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Backends.DemoScale;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.system.ScratchFolder;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Chooses between the user's configuration and the demo, and opens a live back end on it. */
public final class LiveBackends implements Backends {
    private final Clock clock;
    private final Map<String, String> environment;
    private final UserFolders folders;
    private final String user;
    private final ConfigParser parser;

    private record RunningDemo(Config config, DemoFederation servers) implements Demo {
        @Override
        public void close() {
            servers.close();
        }
    }

    /** {@code user} is the person in whose name writes are audited and alerts are acknowledged. */
    public LiveBackends(Clock clock, Map<String, String> environment, UserFolders folders, String user) {
        this.user = user;
        this.clock = clock;
        this.environment = Map.copyOf(environment);
        this.folders = folders;
        parser = new ConfigParser(SourceTypes.ALL, folders);
    }

    @Override
    public List<Connections.Type> types() {
        return SourceTypes.DESCRIPTIONS;
    }

    @Override
    public boolean fallsBackToDemo(Request request) {
        return request.configFile() == null
                && request.demo() == null
                && Files.notExists(folders.configFile(), LinkOption.NOFOLLOW_LINKS);
    }

    @Override
    public LiveBackend open(Request request) throws ConfigException, IOException {
        return open(request, fallsBackToDemo(request) ? DemoScale.SMALL : request.demo());
    }

    @Override
    public LiveBackend openRecorder(Request request) throws ConfigException, IOException {
        LiveBackend backend = open(request, request.demo());
        backend.runAsRecorder(file -> request.readOnly() ? parser.read(file).asReadOnly() : parser.read(file));
        return backend;
    }

    private LiveBackend open(Request request, @Nullable DemoScale scale) throws ConfigException, IOException {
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
            Demo demo = startDemo(scale, scratch.resolve("demo.yaml"));

            return assemble(demo.config(), request, scratch.path(), () -> {
                demo.close();
                scratch.close();
            });
        } catch (ConfigException | IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    @Override
    public Demo startDemo(DemoScale scale, Path configFile) throws ConfigException, IOException {
        DemoFederation demo = DemoFederation.start(DemoSize.valueOf(scale.name()), clock);
        try {
            demo.writeConfig(configFile);
            return new RunningDemo(parser.read(configFile), demo);
        } catch (ConfigException | IOException | RuntimeException e) {
            demo.close();
            throw e;
        }
    }

    @Override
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

    private LiveBackend assemble(Config config, Request request, Path dataFolder, Runnable afterClosing) {
        // A real server never joins the demo's file, where it would be shown as DEMO and its audit log thrown away.
        ConfigStore own = new ConfigStore(config.demo() ? folders.configFile() : config.file(), parser);
        return new LiveBackend(
                request.readOnly() ? config.asReadOnly() : config,
                request.appetite(),
                new LiveBackend.Surroundings(clock, environment, user, own, dataFolder, folders.data()),
                afterClosing);
    }
}
