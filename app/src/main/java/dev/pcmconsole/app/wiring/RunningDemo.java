package dev.pcmconsole.app.wiring;

import dev.pcmconsole.services.config.Config;

/** The demo's servers, and the configuration that reaches them. */
public record RunningDemo(Config config, Runnable stop) implements AutoCloseable {
    @Override
    public void close() {
        stop.run();
    }
}
