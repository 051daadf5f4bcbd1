package dev.pcmconsole.services.backend;

import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Appetite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens back ends. */
public interface Backends {
    enum DemoScale {
        SMALL,
        LARGE
    }

    /**
     * What a back end is to run on. With neither a file nor a demo it takes the user's default file, and where there is
     * none, the small demo.
     */
    record Request(@Nullable Path configFile, @Nullable DemoScale demo, boolean readOnly, Appetite appetite) {}

    /** The demo's servers, and the configuration that reaches them. */
    interface Demo extends AutoCloseable {
        Config config();

        @Override
        void close();
    }

    /** What a connection's {@code type} can be. */
    List<Connections.Type> types();

    /** Blocks. Nothing is read from a server until {@link Fleets#start}. */
    Backend open(Request request) throws ConfigException, IOException;

    /** The same for a recorder, which takes up changes of its configuration file, and never falls back to the demo. */
    Backend openRecorder(Request request) throws ConfigException, IOException;

    /** Whether the demo would run only because there is no configuration. A broken or unreadable one does not count. */
    boolean fallsBackToDemo(Request request);

    /** Starts the demo's servers, and writes a configuration for them. */
    Demo startDemo(DemoScale scale, Path configFile) throws ConfigException, IOException;

    /** Whether a demo wrote this file, and nobody has added a real server to it. */
    boolean isDemoConfig(Path file);
}
