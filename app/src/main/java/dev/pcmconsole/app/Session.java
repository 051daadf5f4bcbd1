package dev.pcmconsole.app;

import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.engine.Engine;
import java.nio.file.Path;
import java.time.Clock;

/**
 * One run of the console on one configuration: what the window and the commands work with.
 *
 * @param engine not yet started
 * @param stateFile where the window's state is remembered
 */
public record Session(Engine engine, Doctor doctor, Texts texts, Clock clock, Path stateFile, Runnable shutdown)
        implements AutoCloseable {

    public boolean demo() {
        return engine.config().demo();
    }

    @Override
    public void close() {
        shutdown.run();
    }
}
